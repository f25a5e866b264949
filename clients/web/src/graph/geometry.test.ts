// Tests of line clipping, zones, ticks and zoom frames.

import assert from "node:assert/strict";
import { createRng, drawInteger } from "../test-support/random.ts";
import {
  clipFrame,
  type Coefficients,
  computeRelativeDistance,
  computeTicks,
  computeZoomFrame,
  type Frame,
  parseCoefficients,
  type Point,
} from "./geometry.ts";

const FRAME: Frame = [0, 0, 8, 4];
const TOLERANCE = 1e-9;

/** Return the area of `polygon` by the shoelace formula, which is wrong for vertices out of order. */
function computeArea(polygon: Point[]): number {
  return polygon.reduce((area, [x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    return area + (x * nextY - nextX * y) / 2;
  }, 0);
}

function assertClose(actual: number[], expected: number[]) {
  assert.ok(
    expected.every((value, i) => Math.abs(actual[i] - value) < TOLERANCE),
    `${actual} != ${expected}`,
  );
}

const CLIP_CASES: [description: string, line: Coefficients, endpoints: Point[], positiveArea: number][] = [
  ["a vertical line", [1, 0, -2], [[2, 0], [2, 4]], 24],
  ["a horizontal line", [0, -1, 1], [[0, 1], [8, 1]], 8],
  ["a line across one corner", [-1, -1, 2], [[0, 2], [2, 0]], 2],
  ["a diagonal through two corners", [1, -2, 0], [[0, 0], [8, 4]], 16],
  ["a line outside the frame", [1, 0, 1], [], 32],
  ["a constant, which has no line", [0, 0, -1], [], 0],
];
for (const [description, line, expectedEndpoints, positiveArea] of CLIP_CASES) {
  Deno.test(`clipFrame finds the endpoints and both zones of ${description}`, () => {
    for (const side of [1, -1] as const) {
      const { polygon, endpoints } = clipFrame(FRAME, line, side);
      assert.deepEqual(endpoints.sort(), expectedEndpoints);
      assert.equal(computeArea(polygon), side > 0 ? positiveArea : 32 - positiveArea);
    }
  });
}

Deno.test("clipFrame gives the whole frame to one side of a line along an edge or touching a corner", () => {
  for (const line of [[1, 0, 0], [1, 1, 0]] as Coefficients[]) {
    assert.equal(computeArea(clipFrame(FRAME, line, 1).polygon), 32);
    assert.deepEqual(clipFrame(FRAME, line, -1).polygon, []);
  }
});

Deno.test("clipFrame returns no zone and no endpoints for an absent line", () => {
  for (const side of [1, -1] as const) {
    assert.deepEqual(clipFrame(FRAME, parseCoefficients(), side), { polygon: [], endpoints: [] });
  }
});

Deno.test("clipFrame partitions random frames along random lines", () => {
  const rng = createRng(1);
  for (let i = 0; i < 2000; i++) {
    // Small integers often give lines through corners and along edges.
    const [a, b, c, left, bottom] = Array.from({ length: 5 }, () => drawInteger(rng, -4, 4));
    if (!a && !b && !c) continue;
    const [width, height] = [drawInteger(rng, 1, 8), drawInteger(rng, 1, 8)];
    const frame: Frame = [left, bottom, left + width, bottom + height];
    const message = `line ${[a, b, c]}, frame ${frame}`;
    let totalArea = 0;
    for (const side of [1, -1] as const) {
      const { polygon, endpoints } = clipFrame(frame, [a, b, c], side);
      totalArea += computeArea(polygon);
      assert.ok([0, 2].includes(endpoints.length), message);
      for (const [x, y] of polygon) assert.ok(side * (a * x + b * y + c) > -TOLERANCE, message);
      for (const [x, y] of endpoints) {
        const edgeDistance = Math.min(x - left, frame[2] - x, y - bottom, frame[3] - y);
        assertClose([a * x + b * y + c, edgeDistance], [0, 0]);
      }
    }
    assertClose([totalArea], [width * height]);
  }
});

Deno.test("computeTicks uses the smallest sufficient step of 1, 2 or 5 times a power of ten", () => {
  assert.deepEqual(computeTicks(0, 4, 4), [0, 1, 2, 3, 4]);
  assert.deepEqual(computeTicks(-3, 5, 5), [-2, 0, 2, 4]);
  assert.deepEqual(computeTicks(10, 170, 4), [50, 100, 150]);
  assert.deepEqual(computeTicks(0, 30, 4), [0, 10, 20, 30]);
});

Deno.test("computeTicks removes floating-point noise", () => {
  assert.deepEqual(computeTicks(0.05, 0.45, 5), [0.1, 0.2, 0.3, 0.4]);
});

Deno.test("computeTicks allows two intervals on an axis of zero length in pixels", () => {
  assert.deepEqual(computeTicks(0, 10, 0), [0, 5, 10]);
});

Deno.test("computeTicks covers random ranges with evenly spaced ticks", () => {
  const rng = createRng(2);
  for (let i = 0; i < 1000; i++) {
    const span = 10 ** (8 * rng() - 4);
    const min = span * (20 * rng() - 10);
    const maxIntervalCount = drawInteger(rng, 5, 20);
    const ticks = computeTicks(min, min + span, maxIntervalCount);
    const step = ticks[1] - ticks[0];
    const message = `min ${min}, span ${span}, ticks ${ticks}`;
    assert.ok(ticks.length >= 2 && ticks.length <= maxIntervalCount + 1, message);
    assertClose(ticks.map((tick) => (tick - ticks[0]) / step), [...ticks.keys()]);
    for (const margin of [ticks[0] - min, min + span - ticks[ticks.length - 1]]) {
      assert.ok(0 <= margin && margin < step, message);
    }
  }
});

Deno.test("computeRelativeDistance is signed, and relative to each axis of the frame", () => {
  assert.equal(computeRelativeDistance([4, 1], [10, 0, -20], FRAME), 0.25);
  assert.equal(computeRelativeDistance([4, 1], [0, 1, -3], FRAME), -0.5);
});

Deno.test("computeZoomFrame is centred on the point and extends 3.5 times its distance from the line", () => {
  assertClose(computeZoomFrame([4, 2], [1, 0, -4.2], FRAME), [3.3, 1.65, 4.7, 2.35]);
});

Deno.test("computeZoomFrame has a bounded size for a point on, near or far from the line", () => {
  assertClose(computeZoomFrame([4, 2], [1, 0, -4], FRAME), [3.6, 1.8, 4.4, 2.2]);
  assertClose(computeZoomFrame([4, 2], [1, 0, -4.000001], FRAME), [3.996, 1.998, 4.004, 2.002]);
  assertClose(computeZoomFrame([4, 2], [1, 0, 100], FRAME), [2, 1, 6, 3]);
});
