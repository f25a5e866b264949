// Several teams' lines on one graph.
import type { LineText } from "../protocol.gen.ts";
import { clamp, clipFrame, parseCoefficients, type Point } from "./geometry.ts";
import { Viewport } from "./viewport.ts";

export type TeamLine = { name: string; line: LineText };

const TAG_RADIUS_EM = 0.7;

/**
 * Each line has a tag with its team's name. A tag that would overlap another moves along its line, and then
 * perpendicular to it.
 */
export function TeamLines({ viewport, teamLines }: { viewport: Viewport; teamLines: TeamLine[] }) {
  const visibleLines = teamLines.map(({ name, line }) => ({
    name,
    ends: clipFrame(viewport.frame, parseCoefficients(line), 1).endpoints.sort((p, q) => p[0] - q[0]),
  }))
    .filter(({ ends }) => ends.length === 2);
  const radius = TAG_RADIUS_EM * viewport.em, tagCentres: Point[] = [];
  visibleLines.forEach(({ ends }, index) => {
    const [[x, y], to] = ends.map((end) => viewport.toScreen(end));
    const [dx, dy] = [to[0] - x, to[1] - y];
    const candidates = [0, 1, -1, 2, -2].flatMap((row) =>
      Array.from({ length: 20 }, (_, step): Point => {
        const lineFraction = ((index + 0.5) / visibleLines.length + step / 20) % 1;
        const normalOffset = 2.1 * row * radius / (Math.hypot(dx, dy) || 1);
        return [
          clamp(x + lineFraction * dx - normalOffset * dy, viewport.left + radius, viewport.right - radius),
          clamp(y + lineFraction * dy + normalOffset * dx, viewport.top + radius, viewport.bottom - radius),
        ];
      })
    );
    const isUnoccupied = (candidate: Point) =>
      tagCentres.every((tagCentre) =>
        Math.hypot(tagCentre[0] - candidate[0], tagCentre[1] - candidate[1]) > 2 * radius
      );
    tagCentres.push(candidates.find(isUnoccupied) ?? candidates[0]);
  });
  return (
    <g class="team-lines">
      {visibleLines.map(({ name, ends }) => <path key={name} class="thread" d={viewport.buildPath(ends)} />)}
      {tagCentres.map(([x, y], index) => (
        <g key={visibleLines[index].name}>
          <circle cx={x} cy={y} r={radius} />
          <text x={x} y={y + 0.3 * viewport.em}>{visibleLines[index].name}</text>
        </g>
      ))}
    </g>
  );
}
