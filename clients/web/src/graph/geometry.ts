// Plane geometry for drawing. Floats suffice, because only the server judges answers.
import type { Card, LineText } from "../protocol.gen.ts";

export type Point = [x: number, y: number];
export type Coefficients = [a: number, b: number, c: number];
/** The visible rectangle of the plane. */
export type Frame = [left: number, bottom: number, right: number, top: number];

export const getCardPoint = (card: Pick<Card, "x" | "y">): Point => [+card.x, +card.y];
export const evaluateLine = ([a, b, c]: Coefficients, [x, y]: Point) => a * x + b * y + c;
export const clamp = (value: number, min: number, max: number) => Math.max(min, Math.min(max, value));

function listCorners([left, bottom, right, top]: Frame): Point[] {
  return [[left, bottom], [right, bottom], [right, top], [left, top]];
}

/**
 * Return the `polygon` of `frame` that is on `side` of `line`, and the `endpoints` where `line` crosses the
 * border of `frame`.
 */
export function clipFrame(
  frame: Frame,
  line: Coefficients,
  side: 1 | -1,
): { polygon: Point[]; endpoints: Point[] } {
  const polygon: Point[] = [], endpoints: Point[] = [];
  listCorners(frame).forEach((from, index, vertices) => {
    const to = vertices[(index + 1) % 4];
    const [fromValue, toValue] = [side * evaluateLine(line, from), side * evaluateLine(line, to)];
    if (fromValue > 0) polygon.push(from);
    if (fromValue > 0 !== toValue > 0) {
      const fraction = fromValue / (fromValue - toValue);
      const crossing: Point = [
        from[0] + fraction * (to[0] - from[0]),
        from[1] + fraction * (to[1] - from[1]),
      ];
      polygon.push(crossing);
      endpoints.push(crossing);
    }
  });
  return { polygon, endpoints };
}

/**
 * Return round tick values from `min` to `max`, dividing the range into at most `maxIntervalCount` intervals
 * (a count below 2 is treated as 2).
 */
export function computeTicks(min: number, max: number, maxIntervalCount: number): number[] {
  const minStep = (max - min) / Math.max(2, maxIntervalCount);
  const magnitude = 10 ** Math.floor(Math.log10(minStep));
  const step = [1, 2, 5, 10].map((n) => n * magnitude).find((candidate) => candidate >= minStep)!;
  const firstMultiple = Math.ceil(min / step);
  return Array.from(
    { length: Math.floor(max / step) - firstMultiple + 1 },
    (_, n) => +((firstMultiple + n) * step).toPrecision(10),
  );
}

/** Return the signed distance from `point` to `line`, as a fraction of the frame's size. */
export function computeRelativeDistance(
  point: Point,
  line: Coefficients,
  [left, bottom, right, top]: Frame,
): number {
  return evaluateLine(line, point) / Math.hypot(line[0] * (right - left), line[1] * (top - bottom));
}

/** Return a frame centred on `point`, small enough to show which side of `line` the point is on. */
export function computeZoomFrame(point: Point, line: Coefficients, frame: Frame): Frame {
  const [width, height] = [frame[2] - frame[0], frame[3] - frame[1]];
  const distance = Math.abs(computeRelativeDistance(point, line, frame));
  const radiusFraction = clamp(3.5 * distance || 0.05, 0.0005, 0.25);
  return [
    point[0] - radiusFraction * width,
    point[1] - radiusFraction * height,
    point[0] + radiusFraction * width,
    point[1] + radiusFraction * height,
  ];
}

/** Convert `line` to floats. An absent line gives all zeros. */
export const parseCoefficients = (line?: LineText) => (line?.map(Number) ?? [0, 0, 0]) as Coefficients;
