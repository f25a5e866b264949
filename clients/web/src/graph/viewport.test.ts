// Tests of the mapping between the plane and the screen.

import assert from "node:assert/strict";
import { createRng } from "../test-support/random.ts";
import { Viewport } from "./viewport.ts";

// With an em of 10 px, the plot spans 30 to 430 horizontally and 17 to 217 vertically.
const viewport = new Viewport([-2, 10, 6, 30], 435, 244, 10, 3);

Deno.test("toScreen maps the frame inside the margins, with y pointing up", () => {
  assert.deepEqual(viewport.toScreen([-2, 10]), [30, 217]);
  assert.deepEqual(viewport.toScreen([6, 30]), [430, 17]);
  assert.deepEqual(viewport.toScreen([0, 25]), [130, 67]);
});

Deno.test("toPlane inverts toScreen, inside and outside the frame", () => {
  const rng = createRng(1);
  for (let i = 0; i < 200; i++) {
    const [x, y] = [20 * rng() - 10, 40 * rng()];
    const [actualX, actualY] = viewport.toPlane(viewport.toScreen([x, y]));
    assert.ok(Math.hypot(actualX - x, actualY - y) < 1e-9, `point ${[x, y]}`);
  }
});

Deno.test("containsPoint includes the edges and nothing beyond them", () => {
  assert.ok(viewport.containsPoint([-2, 10]) && viewport.containsPoint([6, 30]));
  for (const [x, y] of [[-2.01, 20], [6.01, 20], [0, 9.99], [0, 30.01]]) {
    assert.ok(!viewport.containsPoint([x, y]), `point ${[x, y]}`);
  }
});

Deno.test("buildPath returns SVG path data rounded to a tenth of a pixel", () => {
  assert.equal(viewport.buildPath([[-2, 10], [1 / 3, 25], [6, 30]]), "M30.0,217.0L146.7,67.0L430.0,17.0");
  assert.equal(viewport.buildPath([]), "");
});
