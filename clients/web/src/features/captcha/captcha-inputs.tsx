// The inputs of the three reverse captcha trials. They send measurements, and the server decides who passes.
import { useRef, useState } from "preact/hooks";
import { clamp, type Point } from "../../graph/geometry.ts";
import { t } from "../../i18n/translate.ts";
import type { Command, TryLine, TryRhythm } from "../../protocol.gen.ts";

type InputProps = { onAttempt: (command: Command) => void };

const TAP_COUNT = 8;
const MAX_HOLD_MS = 60_000;
// A tap after a pause this long starts a new sequence.
const RHYTHM_TIMEOUT_MS = 4000;

/**
 * Return pointer and keyboard handlers for a press. Key repeats are ignored, since their timing would
 * pass.
 */
function createPressHandlers(
  onPress: (timeMs: number) => void,
  onRelease: (timeMs: number) => void = () => {},
) {
  const createKeyHandler = (callback: typeof onPress) => (event: KeyboardEvent) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) callback(event.timeStamp);
  };
  return {
    onKeyDown: createKeyHandler(onPress),
    onKeyUp: createKeyHandler(onRelease),
    onPointerDown(event: PointerEvent) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      onPress(event.timeStamp);
    },
    onPointerUp: (event: PointerEvent) => onRelease(event.timeStamp),
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

export function RhythmInput({ onAttempt }: InputProps) {
  const tapTimesRef = useRef<number[]>([]);
  const [tapCount, setTapCount] = useState(0);
  function handleTap(timeMs: number) {
    const previousTimes = tapTimesRef.current;
    const times =
      previousTimes.length < TAP_COUNT && timeMs - previousTimes[previousTimes.length - 1] < RHYTHM_TIMEOUT_MS
        ? [...previousTimes, timeMs]
        : [timeMs];
    tapTimesRef.current = times;
    setTapCount(times.length);
    if (times.length < TAP_COUNT) return;
    const gaps = times.slice(1).map((time, index) => Math.max(1, Math.round(time - times[index])));
    onAttempt({ type: "try-rhythm", gaps: gaps as TryRhythm["gaps"] });
  }
  return (
    <button type="button" class="captcha-input" {...createPressHandlers(handleTap)}>
      <span class="tap-indicators" aria-hidden="true">
        {Array.from({ length: TAP_COUNT }, (_, index) => <i key={index} data-tapped={index < tapCount} />)}
      </span>
      {t("captcha.rhythm.pad")}
    </button>
  );
}

export function HoldInput({ onAttempt }: InputProps) {
  const pressedAtRef = useRef<number | undefined>(undefined);
  const [isPressed, setPressed] = useState(false);
  function setPressTime(timeMs?: number) {
    pressedAtRef.current = timeMs;
    setPressed(timeMs !== undefined);
  }
  function handleRelease(timeMs: number) {
    if (pressedAtRef.current !== undefined) {
      onAttempt({
        type: "try-hold",
        milliseconds: clamp(Math.round(timeMs - pressedAtRef.current), 0, MAX_HOLD_MS),
      });
    }
    setPressTime();
  }
  return (
    <button
      type="button"
      class="captcha-input"
      data-pressed={isPressed}
      onPointerCancel={() => setPressTime()}
      onBlur={() => setPressTime()}
      {...createPressHandlers(setPressTime, handleRelease)}
    >
      {t(isPressed ? "captcha.hold.held" : "captcha.hold.pad")}
    </button>
  );
}

// The line input is 1000 units wide. The stroke is sampled every `STEP_WIDTH` between the two end circles.
const [START_X, STEP_WIDTH, SAMPLE_COUNT] = [80, 40, 20];
const END_X = START_X + STEP_WIDTH * (SAMPLE_COUNT + 1);
const KEY_STEP_HEIGHT = 5;
const getGuideY = (x: number) => 380 - (x - START_X) * 0.3;
// Keyboard input has no natural jitter, so it gets a drift that the player must correct.
const getKeyboardDrift = (x: number) => 9 * Math.sin(x / 75) + 4 * Math.sin(x / 23);

/** Return the vertical distance from `stroke` to the guide line at each sample position. */
function sampleOffsets(stroke: Point[]): number[] {
  return Array.from({ length: SAMPLE_COUNT }, (_, index) => {
    const x = START_X + STEP_WIDTH * (index + 1);
    const nextIndex = stroke.findIndex((point) => point[0] >= x);
    const [[fromX, fromY], [toX, toY]] = [stroke[nextIndex - 1], stroke[nextIndex]];
    return clamp(Math.round(fromY + (toY - fromY) * (x - fromX) / (toX - fromX) - getGuideY(x)), -1000, 1000);
  });
}

/** Describe the pen's distance from the guide line in key presses, for screen readers. */
function describePenPosition(stroke: Point[]): string {
  const [x, y] = stroke[stroke.length - 1];
  const keyStepsAbove = Math.round((getGuideY(x) - y) / KEY_STEP_HEIGHT);
  const side = keyStepsAbove > 0 ? "above" : keyStepsAbove < 0 ? "below" : "on";
  return t(`captcha.line.${side}`, { step: stroke.length - 1, count: Math.abs(keyStepsAbove) });
}

export function LineInput({ onAttempt }: InputProps) {
  const strokeRef = useRef<Point[]>([]);
  const inputModeRef = useRef<"pointer" | "keys" | undefined>(undefined);
  const [, rerender] = useState({});

  function updateStroke(points: Point[]) {
    strokeRef.current = points;
    rerender({});
    if (points[points.length - 1][0] <= END_X - STEP_WIDTH) return;
    inputModeRef.current = undefined;
    onAttempt({ type: "try-line", offsets: sampleOffsets(points) as TryLine["offsets"] });
  }
  function getPointerPosition({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const { x, y, width } = (currentTarget as Element).getBoundingClientRect();
    return [(clientX - x) * 1000 / width, (clientY - y) * 1000 / width];
  }
  function handlePointerDown(event: PointerEvent) {
    if (getPointerPosition(event)[0] >= START_X + STEP_WIDTH) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    inputModeRef.current = "pointer";
    updateStroke([getPointerPosition(event)]);
  }
  function handleKeyDown(event: KeyboardEvent) {
    const deltaY = { ArrowUp: -KEY_STEP_HEIGHT, ArrowDown: KEY_STEP_HEIGHT, ArrowRight: 0 }[event.key];
    if (deltaY === undefined) return;
    event.preventDefault();
    if (inputModeRef.current !== "keys" && event.repeat) return;
    const points: Point[] = inputModeRef.current === "keys"
      ? strokeRef.current
      : [[START_X, getGuideY(START_X)]];
    const [x, y] = points[points.length - 1];
    inputModeRef.current = "keys";
    updateStroke(
      deltaY
        ? [...points.slice(0, -1), [x, y + deltaY]]
        : [...points, [x + STEP_WIDTH, y + getGuideY(x + STEP_WIDTH) - getGuideY(x) + getKeyboardDrift(x)]],
    );
  }
  const handlePointerEnd = () => inputModeRef.current = undefined;

  return (
    <div
      class="captcha-input line-input"
      role="application"
      tabIndex={0}
      aria-label={t("captcha.line.pad")}
      onPointerDown={handlePointerDown}
      onPointerMove={(event) =>
        inputModeRef.current === "pointer" && updateStroke([...strokeRef.current, getPointerPosition(event)])}
      onPointerUp={handlePointerEnd}
      onPointerCancel={handlePointerEnd}
      onKeyDown={handleKeyDown}
    >
      <svg viewBox="0 0 1000 500" aria-hidden="true">
        <path class="guide-line" d={`M${START_X} ${getGuideY(START_X)}L${END_X} ${getGuideY(END_X)}`} />
        {[START_X, END_X].map((x) => <circle key={x} cx={x} cy={getGuideY(x)} r={STEP_WIDTH - 4} />)}
        <text x={START_X} y={getGuideY(START_X)} dy="0.35em">→</text>
        <polyline points={strokeRef.current.join(" ")} />
      </svg>
      <span class="visually-hidden" role="status">
        {inputModeRef.current === "keys" && describePenPosition(strokeRef.current)}
      </span>
    </div>
  );
}
