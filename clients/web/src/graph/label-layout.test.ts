// Tests of label placement, with a monospaced stub for the canvas's text measurement.

import assert from "node:assert/strict";
import { stubGlobals } from "../test-support/globals.ts";
import { createRng, drawInteger } from "../test-support/random.ts";
import type { Point } from "./geometry.ts";
import type { FontStyle, PlacedLabel } from "./label-layout.ts";
import { Viewport } from "./viewport.ts";

const EM_PX = 10;
const FONT: FontStyle = { size: 1, weight: 400, family: "--font-body" };
const CENTRE: Point = [230, 167];

const canvasContext = {
  font: "",
  measureText(text: string) {
    return { width: [...text].length * Number(this.font.match(/([\d.]+)px/)![1]) / 2 };
  },
};
stubGlobals({
  document: { createElement: () => ({ getContext: () => canvasContext }) },
  getComputedStyle: () => ({ getPropertyValue: () => "monospace" }),
});
const { LabelLayout } = await import("./label-layout.ts");

/** Return a layout whose plot has its top left corner at (30, 17) and the given size in pixels. */
function createLayout(width = 400, height = 300) {
  return new LabelLayout(new Viewport([0, 0, 1, 1], width + 35, height + 44, EM_PX, 3));
}

/** Return the em box of the text. `x` is its centre, and the baseline `y` is 0.35 em below its centre. */
function getTextBox({ text, x, y, size }: PlacedLabel) {
  const fontPx = size * EM_PX;
  const halfWidth = [...text].length * fontPx / 4;
  return { left: x - halfWidth, right: x + halfWidth, top: y - 0.85 * fontPx, bottom: y + 0.15 * fontPx };
}

function assertInsidePlot(label: PlacedLabel, width = 400, height = 300) {
  const { left, right, top, bottom } = getTextBox(label);
  assert.ok(left >= 30 && right <= 30 + width && top >= 17 && bottom <= 17 + height, JSON.stringify(label));
}

function assertNoOverlap(labels: PlacedLabel[]) {
  const boxes = labels.map(getTextBox);
  boxes.forEach((a, i) => {
    for (const b of boxes.slice(0, i)) {
      const isDisjoint = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
      assert.ok(isDisjoint, `overlap of ${JSON.stringify([a, b])}`);
    }
  });
}

Deno.test("placeBeside prefers the right of the anchor", () => {
  // The offset is a gap of 10 px, 1.5 px of padding, and half of the 20 px text.
  assert.deepEqual(createLayout().placeBeside(CENTRE, 1, "abcd", FONT), {
    text: "abcd",
    x: 251.5,
    y: 170.5,
    size: 1,
  });
});

Deno.test("placeBeside moves to the left of the anchor to avoid a mark", () => {
  const layout = createLayout();
  layout.addObstacle([250, 167], 0.5);
  assert.equal(layout.placeBeside(CENTRE, 1, "abcd", FONT).x, 208.5);
});

Deno.test("placeBeside avoids a line through the anchor", () => {
  const layout = createLayout();
  layout.addThreadObstacle([30, 167], [430, 167]);
  const { top, bottom } = getTextBox(layout.placeBeside(CENTRE, 1, "abcd", FONT));
  assert.ok(bottom < 167 || top > 167, `label spans ${top} to ${bottom}`);
});

Deno.test("labels of one anchor do not overlap", () => {
  const layout = createLayout();
  assertNoOverlap(Array.from({ length: 6 }, () => layout.placeBeside(CENTRE, 1, "abcd", FONT)));
});

Deno.test("labels of random anchors stay inside the plot and do not overlap", () => {
  for (let seed = 0; seed < 200; seed++) {
    const rng = createRng(seed);
    const layout = createLayout();
    const labels = Array.from({ length: 8 }, () => {
      const anchor: Point = [30 + 400 * rng(), 17 + 300 * rng()];
      return layout.placeBeside(anchor, 0.8, "x".repeat(drawInteger(rng, 1, 12)), {
        ...FONT,
        size: 0.8 + 0.4 * rng(),
      });
    });
    for (const label of labels) assertInsidePlot(label);
    assertNoOverlap(labels);
  }
});

Deno.test("placeBeside keeps every label inside a plot that is too small to separate them", () => {
  const rng = createRng(1);
  const layout = createLayout(60, 30);
  for (let i = 0; i < 40; i++) {
    assertInsidePlot(
      layout.placeBeside([300 * rng() - 100, 300 * rng() - 100], 1, "abcdefghij", FONT),
      60,
      30,
    );
  }
});

Deno.test("long text is truncated by code point to 55% of the plot's width, and keeps its suffix", () => {
  // The limit of 57.2 px holds 11 characters.
  const placeText = (text: string) => createLayout(104).placeBeside(CENTRE, 1, text, FONT, " 7").text;
  assert.equal(placeText("abcdefghi"), "abcdefghi 7");
  assert.equal(placeText("abcdefghij"), "abcdefgh… 7");
  assert.equal(placeText("🙂".repeat(20)), `${"🙂".repeat(8)}… 7`);
});

Deno.test("truncation keeps one character in a plot of zero width", () => {
  assert.equal(createLayout(0).placeBeside(CENTRE, 1, "abcd", FONT).text, "a…");
});

Deno.test("placeWithin chooses the corner that is deepest in the zone", () => {
  const { right, bottom } = getTextBox(createLayout().placeWithin(([x, y]) => x + y - 400, "abcd", FONT)!);
  assert.ok(right > 420 && bottom > 307, `label ends at ${[right, bottom]}`);
});

Deno.test("placeWithin keeps labels inside random zones and apart", () => {
  const rng = createRng(1);
  for (let i = 0; i < 200; i++) {
    const angle = 2 * Math.PI * rng();
    const getDepth = ([x, y]: Point) => (x - CENTRE[0]) * Math.cos(angle) + (y - CENTRE[1]) * Math.sin(angle);
    const layout = createLayout();
    const labels = ["first", "second", "third"].map((text) => layout.placeWithin(getDepth, text, FONT)!);
    assertNoOverlap(labels);
    for (const label of labels) {
      assertInsidePlot(label);
      const { left, right, top, bottom } = getTextBox(label);
      for (const x of [left, right]) {
        for (const y of [top, bottom]) assert.ok(getDepth([x, y]) > 0, `angle ${angle}`);
      }
    }
  }
});

Deno.test("placeWithin omits a label that is wider than its zone", () => {
  const getDepth = ([x]: Point) => 10 - Math.abs(x - CENTRE[0]);
  assert.equal(createLayout().placeWithin(getDepth, "ab", FONT)?.x, CENTRE[0]);
  assert.equal(createLayout().placeWithin(getDepth, "abcdef", FONT), undefined);
});
