// Renders the outlines of a piece of furniture as SVG paths, and computes their bounds.
import type { Point } from "../../graph/geometry.ts";
import type { Outline } from "../../protocol.gen.ts";

export type Bounds = { left: number; top: number; right: number; bottom: number };

/** Return the outline's nodes, inserting the implied midpoint between consecutive control points ("q"). */
function expandNodes({ nodes, points }: Outline): [string, Point][] {
  return [...nodes].flatMap((node, index): [string, Point][] => {
    const [x, y, nextX, nextY] = points.slice(2 * index, 2 * index + 4);
    const entry: [string, Point] = [node, [x, y]];
    return node === "q" && nodes[index + 1] === "q"
      ? [entry, ["l", [(x + nextX) / 2, (y + nextY) / 2]]]
      : [entry];
  });
}

function buildPathData(outline: Outline): string {
  const nodes = expandNodes(outline);
  return nodes.map(([node, point], index) =>
    `${nodes[index - 1]?.[0] === "q" ? " " : node.toUpperCase()}${point}`
  )
    .join("");
}

/** Return the on-curve points of `outlines`, offset by half the pen width. They include the extreme points. */
export function listOutlinePoints(outlines: Outline[]): Point[] {
  return outlines.flatMap((outline) => {
    const halfWidth = (outline.pen ?? 0) / 2;
    return expandNodes(outline).flatMap(([node, [x, y]]): Point[] =>
      node === "q" ? [] : [[x - halfWidth, y - halfWidth], [x + halfWidth, y + halfWidth]]
    );
  });
}

export function computeBounds(outlines: Outline[]): Bounds {
  const points = listOutlinePoints(outlines);
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

type Props = {
  outlines: Outline[];
  /** The width of the outline's stroke, in the drawing's units. */
  strokeWidth: number;
  /** Classes for the seat or table top. */
  surfaceClass: string;
};

export function PieceOutline({ outlines, strokeWidth, surfaceClass }: Props) {
  return (
    <g class="piece-outline" stroke-width={strokeWidth}>
      {outlines.map((outline, index) => {
        const { material, pen, measured } = outline;
        const d = buildPathData(outline);
        const className = `material-${material} ${measured ? surfaceClass : ""}`;
        if (!pen) {
          return (
            <path
              key={index}
              class={className}
              d={d}
              stroke-width={material === "ink" ? 0.6 * strokeWidth : strokeWidth}
            />
          );
        }
        return (
          <g key={index} class={`stroked-outline ${className}`}>
            <path d={d} stroke-width={pen + strokeWidth} />
            <path d={d} stroke-width={Math.max(pen - strokeWidth, 0)} />
          </g>
        );
      })}
    </g>
  );
}
