// The screen layout of a drawing and its tape. A position is a distance along the tape in the drawing's
// units, increasing upwards or to the right.
import type { Point } from "../../graph/geometry.ts";
import type { Outline } from "../../protocol.gen.ts";
import { type Bounds, computeBounds, listOutlinePoints } from "./piece-outline.tsx";

export type TapeEnds = [zero: number, far: number];

/** The lane at the right or at the bottom that holds the tape and its handles, in pixels. */
export const TAPE_LANE_PX = 62;
/** Space for half a handle is reserved at both ends of the travel range. */
const HANDLE_RADIUS_PX = 22;
const MARGIN_PX = 8;
/** How far a tape end can move past the piece, as a fraction of the piece's length. */
const OVERRUN_FRACTION = 0.03;

/**
 * Fits a drawing and the tape's lane into `width` by `height` pixels, and converts between their
 * coordinates.
 */
export class TapeLayout {
  readonly bounds: Bounds;
  readonly travelRange: TapeEnds;
  /** Pixels per drawing unit. */
  readonly scale: number;
  /** The pixel at which the lane begins. */
  readonly laneStartPx: number;
  private readonly origin: Point;

  constructor(
    view: Outline[],
    readonly isVertical: boolean,
    readonly width: number,
    readonly height: number,
  ) {
    const { left, top, right, bottom } = this.bounds = computeBounds(view);
    const [low, high] = isVertical ? [-bottom, -top] : [left, right];
    this.travelRange = [low - OVERRUN_FRACTION * (high - low), high + OVERRUN_FRACTION * (high - low)];
    const [alongPx, acrossPx] = isVertical ? [height, width] : [width, height];
    const breadth = isVertical ? right - left : bottom - top;
    this.scale = Math.min(
      (alongPx - 2 * HANDLE_RADIUS_PX) / (this.travelRange[1] - this.travelRange[0]),
      (acrossPx - TAPE_LANE_PX - 2 * MARGIN_PX) / breadth,
    );
    // The gap is capped, so that the tape stays close to the piece on a wide screen.
    const sparePx = acrossPx - TAPE_LANE_PX - breadth * this.scale;
    const gapPx = Math.min(sparePx / 2, 40);
    this.laneStartPx = acrossPx - TAPE_LANE_PX - (sparePx / 2 - gapPx);
    const centrePx = sparePx / 2 + breadth * this.scale / 2;
    const [x, y] = isVertical ? [centrePx, alongPx / 2] : [alongPx / 2, centrePx];
    this.origin = [x - this.scale * (left + right) / 2, y - this.scale * (top + bottom) / 2];
  }

  get transform(): string {
    return `translate(${this.origin}) scale(${this.scale})`;
  }

  toScreen([x, y]: Point): Point {
    return [this.origin[0] + this.scale * x, this.origin[1] + this.scale * y];
  }

  /** Return the screen coordinates of `position` along the tape, at `acrossPx` on the perpendicular axis. */
  getTapePixel(position: number, acrossPx: number): Point {
    const [x, y] = this.toScreen([position, -position]);
    return this.isVertical ? [acrossPx, y] : [x, acrossPx];
  }

  projectOntoTape([x, y]: Point): number {
    return this.isVertical ? -y : x;
  }

  /** Return the tape position of a point on the screen. */
  getPositionAtPixel([x, y]: Point): number {
    return this.projectOntoTape([x - this.origin[0], y - this.origin[1]]) / this.scale;
  }

  /**
   * Returns the first and last points of `outlines` along the tape. Ties go to the point furthest from the
   * handles.
   */
  findExtremePoints(outlines: Outline[]): [Point, Point] {
    const points = listOutlinePoints(outlines).sort((a, b) => this.isVertical ? a[0] - b[0] : a[1] - b[1]);
    const findExtreme = (sign: number) =>
      points.reduce((best, point) =>
        sign * this.projectOntoTape(point) > sign * this.projectOntoTape(best) ? point : best
      );
    return [findExtreme(-1), findExtreme(1)];
  }
}
