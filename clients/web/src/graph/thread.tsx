// The decision line, drawn as a red thread (`Thread` in the protocol), with its two pins and the zones on
// either side. The pins mark the line's points at x = 0 and x = 1, or at y = 0 and y = 1 if it is `upright`.
import type { ComponentChildren } from "preact";
import type { LineText, Thread } from "../protocol.gen.ts";
import {
  clamp,
  clipFrame,
  type Coefficients,
  evaluateLine,
  parseCoefficients,
  type Point,
} from "./geometry.ts";
import { useLineAnimation } from "./use-line-animation.ts";
import { Viewport } from "./viewport.ts";

type LineProps = { viewport: Viewport; line: Coefficients };

type Props = {
  viewport: Viewport;
  thread: Thread | null;
  hasPins: boolean;
  /**
   * `children` is drawn between the zones and the line, and `overlay` above both. Neither is rendered again
   * during an animation.
   */
  children: ComponentChildren;
  overlay: ComponentChildren;
};

export function AnimatedThread({ viewport, thread, hasPins, children, overlay }: Props) {
  const { line, slack } = useLineAnimation(parseCoefficients(thread?.line));
  return (
    <g class={slack ? "animating" : undefined}>
      {thread && <Zones viewport={viewport} line={line} />}
      {children}
      {thread && <ThreadPath viewport={viewport} line={line} slack={slack} />}
      {thread && hasPins && <Pins viewport={viewport} line={line} thread={thread} />}
      {overlay}
    </g>
  );
}

function Zones({ viewport, line }: LineProps) {
  return (
    <>
      <path class="zone positive" d={viewport.buildPath(clipFrame(viewport.frame, line, 1).polygon)} />
      <path class="zone negative" d={viewport.buildPath(clipFrame(viewport.frame, line, -1).polygon)} />
    </>
  );
}

export function PreviousLines({ viewport, lines }: { viewport: Viewport; lines: LineText[] }) {
  return (
    <>
      {lines.map((line, age) => (
        <path
          key={age}
          class="previous-line"
          opacity={0.45 * 0.7 ** age}
          d={viewport.buildPath(clipFrame(viewport.frame, parseCoefficients(line), 1).endpoints)}
        />
      ))}
    </>
  );
}

function ThreadPath({ viewport, line, slack }: LineProps & { slack: number }) {
  const [from, to] = clipFrame(viewport.frame, line, 1).endpoints.map((end) => viewport.toScreen(end));
  if (!to) return <OffscreenArrow viewport={viewport} line={line} />;
  const curvature = 0.1 * slack;
  const controlPoint = [
    (from[0] + to[0]) / 2 + curvature * (from[1] - to[1]),
    (from[1] + to[1]) / 2 + curvature * (to[0] - from[0]),
  ];
  const d = `M${from}Q${controlPoint} ${to}`;
  return (
    <>
      <path class="thread-shadow" d={d} />
      <path class="thread" d={d} />
      <path class="thread-twist" d={d} />
    </>
  );
}

/**
 * Return the position and angle of an arrow at the frame's edge that points towards `line`. Return undefined
 * if `line` is visible or absent.
 */
export function locateOffscreenArrow(
  viewport: Viewport,
  line: Coefficients,
): { position: Point; degrees: number } | undefined {
  if (!(line[0] || line[1]) || clipFrame(viewport.frame, line, 1).endpoints.length > 1) return;
  const [left, bottom, right, top] = viewport.frame;
  const directionSign = -Math.sign(evaluateLine(line, [left, bottom]));
  const [width, height] = [viewport.right - viewport.left, viewport.bottom - viewport.top];
  const [dx, dy] = [
    directionSign * line[0] * (right - left) / width,
    -directionSign * line[1] * (top - bottom) / height,
  ];
  const scale = Math.min(
    (width / 2 - 1.5 * viewport.em) / Math.abs(dx),
    (height / 2 - 1.5 * viewport.em) / Math.abs(dy),
  );
  const position: Point = [viewport.left + width / 2 + scale * dx, viewport.top + height / 2 + scale * dy];
  return { position, degrees: Math.atan2(dy, dx) * 180 / Math.PI };
}

function OffscreenArrow({ viewport, line }: LineProps) {
  const arrow = locateOffscreenArrow(viewport, line);
  if (!arrow) return null;
  const transform = `translate(${arrow.position}) rotate(${arrow.degrees}) scale(${viewport.em})`;
  return <path class="offscreen-arrow" transform={transform} d="M-.9 0H.9M.3-.55.9 0 .3.55" />;
}

/**
 * Return each pin's value and screen position. A pin outside the frame is clamped to the edge, and
 * `overflowArrows` gives its direction.
 */
export function locatePins(viewport: Viewport, [a, b, c]: Coefficients, { pins, upright }: Thread) {
  const [left, bottom, right, top] = viewport.frame;
  return pins.map((value, index) => {
    const [x, y] = upright ? [-(b * index + c) / a || 0, index] : [index, -(a * index + c) / b || 0];
    const overflowArrows = (y > top ? " ↑" : y < bottom ? " ↓" : "") +
      (x > right ? " →" : x < left ? " ←" : "");
    return {
      value,
      overflowArrows,
      position: viewport.toScreen([clamp(x, left, right), clamp(y, bottom, top)]),
    };
  });
}

function Pins({ viewport, line, thread }: LineProps & { thread: Thread }) {
  return (
    <>
      {locatePins(viewport, line, thread).map(({ position: [x, y], overflowArrows }, index) => (
        <circle
          key={index}
          class={overflowArrows ? "pinhead out-of-frame" : "pinhead"}
          cx={x}
          cy={y}
          r={0.36 * viewport.em}
        />
      ))}
    </>
  );
}
