// Records pointer, touch and key positions. The recording stays in this tab: this module sends nothing.
import { useLayoutEffect, useRef } from "preact/hooks";
import { sessionStore } from "../../browser/storage.ts";
import { DECIMAL_SIGN } from "../../i18n/format.ts";
import type { TracePoints } from "./light-trace-image.tsx";

const MAX_BUFFERED_POINTS = 2000;
const MIN_MOVE_PIXELS = 6;
const MAX_PAUSE_CENTISECONDS = 1000;
const KEYPAD_LABEL_BY_KEY: Record<string, string> = {
  "-": "−",
  Backspace: "←",
  ".": DECIMAL_SIGN,
  ",": DECIMAL_SIGN,
};

/**
 * Drop points evenly, moves before presses. A dropped point's duration is added to the next retained
 * point.
 */
function downsamplePoints(points: TracePoints, maxPointCount: number): TracePoints {
  if (points.length <= maxPointCount) return points;
  const pressCount = points.filter(([, , , pressed]) => pressed).length;
  const keepRatios = [
    Math.max(0, maxPointCount - pressCount) / (points.length - pressCount || 1),
    Math.min(1, maxPointCount / pressCount),
  ];
  const sampledPoints: TracePoints = [], accumulators = [0, 0];
  let pendingDuration = 0;
  for (const [x, y, duration, pressed] of points) {
    pendingDuration += duration;
    if ((accumulators[pressed] += keepRatios[pressed]) < 1) continue;
    accumulators[pressed]--;
    sampledPoints.push([x, y, Math.min(MAX_PAUSE_CENTISECONDS, pendingDuration), pressed]);
    pendingDuration = 0;
  }
  return sampledPoints;
}

/** Scale and centre pixel coordinates into a 1000 by 1000 square, preserving the aspect ratio. */
function normalizePoints(points: TracePoints): TracePoints {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = 1000 / Math.max(1, right - left, bottom - top);
  const scaleCoordinate = (value: number, middle: number) =>
    Math.abs(Math.round(500 + (value - middle) * scale));
  return points.map((
    [x, y, duration, pressed],
  ) => [scaleCoordinate(x, (left + right) / 2), scaleCoordinate(y, (top + bottom) / 2), duration, pressed]);
}

/** Return the centre of the on-screen keypad button for `key`, or of the focused element if there is none. */
function getKeyPosition({ key, target }: KeyboardEvent): [number, number] {
  const keypadButton = [...document.querySelectorAll(".keypad button")].find((button) =>
    button.textContent === (KEYPAD_LABEL_BY_KEY[key] ?? key)
  );
  const { x, y, width, height } = (keypadButton ?? target as Element).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/**
 * Record while mounted, resuming after a reload with the same `scope`. The result returns the trace so
 * far.
 */
export function usePointerRecording(scope: string): (maxPointCount: number) => TracePoints {
  const pointsRef = useRef<TracePoints>([]);
  useLayoutEffect(() => {
    const savedRecording = sessionStore.get<{ about: string; points: TracePoints }>("recording");
    pointsRef.current = savedRecording?.about === scope ? savedRecording.points : [];
    let previousTimeMs = performance.now();

    function addPoint(x: number, y: number, pressed: 0 | 1) {
      const lastPoint = pointsRef.current[pointsRef.current.length - 1];
      if (!pressed && lastPoint && Math.hypot(x - lastPoint[0], y - lastPoint[1]) < MIN_MOVE_PIXELS) return;
      const nowMs = performance.now();
      pointsRef.current.push([
        Math.round(x),
        Math.round(y),
        Math.min(MAX_PAUSE_CENTISECONDS, Math.round((nowMs - previousTimeMs) / 10)),
        pressed,
      ]);
      previousTimeMs = nowMs;
      if (pointsRef.current.length > MAX_BUFFERED_POINTS) {
        pointsRef.current = downsamplePoints(pointsRef.current, MAX_BUFFERED_POINTS / 2);
      }
    }
    const abortController = new AbortController();
    const options = { signal: abortController.signal, capture: true, passive: true };
    addEventListener("pointermove", (event) => addPoint(event.clientX, event.clientY, 0), options);
    addEventListener("pointerdown", (event) => addPoint(event.clientX, event.clientY, 1), options);
    addEventListener("keydown", (event) => event.repeat || addPoint(...getKeyPosition(event), 1), options);
    addEventListener(
      "pagehide",
      () => sessionStore.set("recording", { about: scope, points: pointsRef.current }),
      options,
    );
    return () => (abortController.abort(), sessionStore.set("recording", undefined));
  }, [scope]);
  // A screen reader can fill the cells without any movement, but a trace needs at least two points.
  return (maxPointCount) =>
    normalizePoints(
      pointsRef.current.length > 1
        ? downsamplePoints(pointsRef.current, maxPointCount)
        : [[0, 0, 0, 1], [0, 0, 0, 1]],
    );
}
