// Converts between plane coordinates and screen pixels.
import type { Frame, Point } from "./geometry.ts";

/** The plot area in which `frame` is drawn. Its edges and `em`, the font size, are in pixels. */
export class Viewport {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;

  constructor(
    readonly frame: Frame,
    width: number,
    height: number,
    readonly em: number,
    leftMarginEm: number,
  ) {
    this.left = leftMarginEm * em;
    this.right = width - 0.5 * em;
    this.top = 1.7 * em;
    this.bottom = height - 2.7 * em;
  }

  toScreen([x, y]: Point): Point {
    const [left, bottom, right, top] = this.frame;
    return [
      this.left + (x - left) / (right - left) * (this.right - this.left),
      this.bottom - (y - bottom) / (top - bottom) * (this.bottom - this.top),
    ];
  }

  /** Convert a screen point to plane coordinates. */
  toPlane([x, y]: Point): Point {
    const [left, bottom, right, top] = this.frame;
    return [
      left + (x - this.left) / (this.right - this.left) * (right - left),
      bottom + (this.bottom - y) / (this.bottom - this.top) * (top - bottom),
    ];
  }

  containsPoint([x, y]: Point): boolean {
    const [left, bottom, right, top] = this.frame;
    return left <= x && x <= right && bottom <= y && y <= top;
  }

  /** Return the SVG path data of a polyline through `points`, which are in plane coordinates. */
  buildPath(points: Point[]): string {
    return points.map((point, index) => (index ? "L" : "M") + this.toScreen(point).map((n) => n.toFixed(1)))
      .join(
        "",
      );
  }
}
