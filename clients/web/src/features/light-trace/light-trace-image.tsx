// Draws a pointer's path like a long-exposure photograph, with dots at regular times and flares at presses.
import { useMemo } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { LightTrace } from "../../protocol.gen.ts";

export type TracePoints = LightTrace["points"];

// One dot is drawn per interval, so the dots are denser where the pointer was slow.
const DOT_INTERVAL_CENTISECONDS = 9;
const MAX_DOTS_PER_SEGMENT = 14;
const MIN_JUMP_DISTANCE = 70;

/** A sample trace of taps on three cells and a keypad. */
export const EXAMPLE_TRACE: TracePoints = [
  [860, 0, 0, 1],
  [700, 640, 90, 1],
  [700, 1000, 60, 1],
  [700, 820, 30, 1],
  [100, 1000, 110, 1],
  [500, 640, 45, 1],
  [860, 170, 140, 1],
  [700, 1000, 70, 1],
  [300, 820, 120, 1],
  [100, 640, 40, 1],
  [860, 340, 100, 1],
  [700, 820, 60, 1],
  [300, 1000, 80, 1],
];

/** Return the SVG path data of a Bézier spline through `points`, and of the dots along it. */
function buildTracePaths(points: TracePoints) {
  let path = `M${points[0][0]} ${points[0][1]}`, dotsPath = "", elapsedTime = 0;
  points.slice(1).forEach(([x, y, duration, pressed], index) => {
    const [fromX, fromY, , wasPressed] = points[index];
    const [previousX, previousY] = points[index - 1] ?? points[index];
    const [nextX, nextY] = points[index + 2] ?? [x, y];
    // No movement is recorded between two taps. An arc joins them, so that repeated jumps do not overlap.
    const length = Math.hypot(x - fromX, y - fromY);
    const isJump = pressed && wasPressed || length > MIN_JUMP_DISTANCE && pressed;
    const arcHeight = isJump ? (25 + Math.min(70, duration / 2) + length / 12) : 0;
    const [normalX, normalY] = length ? [(y - fromY) / length, (fromX - x) / length] : [0, -1];
    const loopWidth = isJump && length < 30 ? arcHeight : 0;
    const scaleTangent = (dx: number, dy: number) => {
      const scale = Math.min(1 / 5, length / 2 / (Math.hypot(dx, dy) || 1));
      return [dx * scale, dy * scale];
    };
    const [startTangent, endTangent] = [
      scaleTangent(x - previousX, y - previousY),
      scaleTangent(nextX - fromX, nextY - fromY),
    ];
    const xs = [
      fromX,
      fromX + startTangent[0] + arcHeight * normalX - loopWidth * normalY,
      x - endTangent[0] + arcHeight * normalX + loopWidth * normalY,
      x,
    ];
    const ys = [
      fromY,
      fromY + startTangent[1] + arcHeight * normalY + loopWidth * normalX,
      y - endTangent[1] + arcHeight * normalY - loopWidth * normalX,
      y,
    ];
    path += `C${[1, 2, 3].map((i) => `${Math.round(xs[i])} ${Math.round(ys[i])}`).join(" ")}`;
    const dotCount = Math.min(
      MAX_DOTS_PER_SEGMENT,
      Math.floor((elapsedTime + duration) / DOT_INTERVAL_CENTISECONDS) -
        Math.floor(elapsedTime / DOT_INTERVAL_CENTISECONDS),
    );
    elapsedTime += duration;
    for (let dotIndex = 0; dotIndex < dotCount; dotIndex++) {
      const progress = (1 - Math.cos(Math.PI * (dotIndex + 0.5) / dotCount)) / 2, remainder = 1 - progress;
      const evaluateBezier = ([a, b, c, d]: number[]) =>
        Math.round(
          remainder ** 3 * a + 3 * remainder * progress * (remainder * b + progress * c) + progress ** 3 * d,
        );
      dotsPath += `M${evaluateBezier(xs)} ${evaluateBezier(ys)}h.1`;
    }
  });
  return { path, dotsPath };
}

export function LightTraceImage({ points, label }: { points: TracePoints; label: string }) {
  const { path, dotsPath } = useMemo(() => buildTracePaths(points), [points]);
  const description = t("light.presses", {
    name: label,
    count: points.filter(([, , , pressed]) => pressed).length,
  });
  return (
    <svg class="light-trace-image" viewBox="-130 -130 1260 1260" role="img" aria-label={description}>
      <radialGradient id="flare">
        <stop offset="0" stop-color="#fff" />
        <stop offset="0.18" stop-color="#ffeeb8" stop-opacity="0.75" />
        <stop offset="0.45" stop-color="#ffc861" stop-opacity="0.2" />
        <stop offset="1" stop-color="#ffc861" stop-opacity="0" />
      </radialGradient>
      {["haze", "glow", "core"].map((layer) => (
        <path key={layer} class={`light-${layer}`} d={path} pathLength={1} />
      ))}
      <g class="light-points">
        <path d={dotsPath} />
        {points.map(([x, y, , pressed], index) =>
          pressed > 0 && (
            <circle
              key={index}
              cx={x}
              cy={y}
              r={40 + Math.min(50, (points[index + 1]?.[2] ?? 0) / 4)}
              fill="url(#flare)"
            />
          )
        )}
      </g>
    </svg>
  );
}
