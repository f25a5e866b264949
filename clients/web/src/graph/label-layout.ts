// Positions the labels of a graph so that they overlap as little as possible.
import { clamp, type Point } from "./geometry.ts";
import { Viewport } from "./viewport.ts";

type Box = [left: number, top: number, right: number, bottom: number];
/** `size` is in em. The values must match graph-view.css. */
export type FontStyle = { size: number; weight: number; family: "--font-body" | "--font-display" };
export type PlacedLabel = { text: string; x: number; y: number; size: number };

// The cost of covering an obstacle completely, by its kind.
const OVERLAP_COSTS = { label: 200, mark: 12, thread: 1.5 };
const DIRECTIONS: Point[] = [[1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1], [0, -1], [0, 1]];
const LINE_HEIGHT = 1.25;

const measuringContext = document.createElement("canvas").getContext("2d")!;
const rootStyle = getComputedStyle(document.documentElement);

const buildBox = (
  [x, y]: Point,
  halfWidth: number,
  halfHeight = halfWidth,
): Box => [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];

/** Return the fraction of the area of `box` that `coveringBox` overlaps. */
function computeCoveredFraction(box: Box, coveringBox: Box): number {
  const computeAxisOverlap = (axis: 0 | 1) =>
    Math.max(0, Math.min(box[axis + 2], coveringBox[axis + 2]) - Math.max(box[axis], coveringBox[axis])) /
    (box[axis + 2] - box[axis]);
  return computeAxisOverlap(0) * computeAxisOverlap(1);
}

/** A greedy layout: each placed label becomes an obstacle, so place the most important label first. */
export class LabelLayout {
  private obstacles: [Box, keyof typeof OVERLAP_COSTS][] = [];

  constructor(private viewport: Viewport) {}

  /** Make labels avoid the square that extends `radiusEm` around the screen point `position`. */
  addObstacle(position: Point, radiusEm: number, kind: keyof typeof OVERLAP_COSTS = "mark"): void {
    this.obstacles.push([buildBox(position, radiusEm * this.viewport.em), kind]);
  }

  addThreadObstacle(from: Point, to: Point): void {
    const stepCount = Math.ceil(2 * Math.hypot(to[0] - from[0], to[1] - from[1]) / this.viewport.em) || 1;
    for (let step = 0; step <= stepCount; step++) {
      const interpolateAxis = (axis: 0 | 1) => from[axis] + step / stepCount * (to[axis] - from[axis]);
      this.addObstacle([interpolateAxis(0), interpolateAxis(1)], 0.25, "thread");
    }
  }

  /**
   * Place `text` at `gapEm` from `position`, or further away if that overlaps less. `suffix` is never
   * truncated.
   */
  placeBeside(position: Point, gapEm: number, text: string, font: FontStyle, suffix = ""): PlacedLabel {
    return this.placeLabel(
      text,
      suffix,
      font,
      (halfWidth, halfHeight) =>
        [0, 0.7, 1.5, 2.5].flatMap((extraGapEm) =>
          DIRECTIONS.map(([dx, dy]): Point => {
            const distance = (gapEm + extraGapEm) * this.viewport.em * (dx && dy ? 0.7 : 1);
            return [position[0] + dx * (halfWidth + distance), position[1] + dy * (halfHeight + distance)];
          })
        ),
    )!;
  }

  /**
   * Place `text` where `getDepth` is positive at all four of its corners, preferring greater depths. Return
   * undefined if it fits nowhere.
   */
  placeWithin(getDepth: (point: Point) => number, text: string, font: FontStyle): PlacedLabel | undefined {
    const { left, right, top, bottom, em } = this.viewport;
    return this.placeLabel(text, "", font, (halfWidth, halfHeight) => {
      const sampleRange = (from: number, to: number) =>
        [0, 0.25, 0.5, 0.75, 1].map((n) => from + n * (to - from));
      const isInsideRegion = ([x, y]: Point) =>
        DIRECTIONS.every(([dx, dy]) => getDepth([x + dx * halfWidth, y + dy * halfHeight]) > 0);
      return sampleRange(left + halfWidth + 0.4 * em, right - halfWidth - 0.4 * em)
        .flatMap((x) =>
          sampleRange(top + halfHeight + 0.2 * em, bottom - halfHeight - 0.2 * em).map((y): Point => [x, y])
        )
        .filter(isInsideRegion).sort((p, q) => getDepth(q) - getDepth(p));
    });
  }

  /**
   * Truncate `fullText` to fit, and place it at the candidate with the lowest cost. `listCandidateCentres`
   * returns the candidates for a label of the given half size, in order of preference.
   */
  private placeLabel(
    fullText: string,
    suffix: string,
    font: FontStyle,
    listCandidateCentres: (halfWidth: number, halfHeight: number) => Point[],
  ) {
    const { left, right, top, bottom, em } = this.viewport;
    measuringContext.font = `${font.weight} ${font.size * em}px ${rootStyle.getPropertyValue(font.family)}`;
    const characters = [...fullText];
    let text = fullText + suffix;
    while (characters.length > 1 && measuringContext.measureText(text).width > 0.55 * (right - left)) {
      characters.pop();
      text = `${characters.join("")}…${suffix}`;
    }
    const [halfWidth, halfHeight] = [
      measuringContext.measureText(text).width / 2 + 0.15 * em,
      LINE_HEIGHT * font.size * em / 2,
    ];
    const [bestCandidate] = listCandidateCentres(halfWidth, halfHeight).map(([x, y], rank) => {
      const position: Point = [
        clamp(x, left + halfWidth, right - halfWidth),
        clamp(y, top + halfHeight, bottom - halfHeight),
      ];
      const box = buildBox(position, halfWidth, halfHeight);
      const cost = this.obstacles.reduce(
        (sum, [obstacle, kind]) => sum + OVERLAP_COSTS[kind] * computeCoveredFraction(obstacle, box),
        0,
      );
      return { position, box, cost: cost + 0.08 * rank };
    }).sort((p, q) => p.cost - q.cost);
    if (!bestCandidate) return;
    this.obstacles.push([bestCandidate.box, "label"]);
    return {
      text,
      x: bestCandidate.position[0],
      y: bestCandidate.position[1] + 0.35 * font.size * em,
      size: font.size,
    };
  }
}
