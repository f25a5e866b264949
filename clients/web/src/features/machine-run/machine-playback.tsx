// Step-by-step playback of the machine's run.
import { useState } from "preact/hooks";
import { clamp } from "../../graph/geometry.ts";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatEquation } from "../../i18n/equation.ts";
import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getShortCardName, getShortLabelName } from "../../i18n/truncated-names.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { MachineRun, MachineStep, PlaybackView } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { type Counter, Counters } from "../../ui/counters.tsx";
import { Meter } from "../../ui/meter.tsx";
import { useRerenderInterval } from "../../ui/use-rerender-interval.ts";
import { PerceptronDiagram } from "./perceptron-diagram.tsx";

type PlaybackPosition = Omit<PlaybackView, "type">;

export function getMachineHeadline(view: View): string {
  return t(getSection(view, "room").activity === "introduce" ? "machine.introduce" : "machine.conclude");
}

/** Return how many of `stepCount` steps a playback has shown at the workshop time `nowMs`. */
export function getPlaybackStep({ step, since }: PlaybackPosition, stepCount: number, nowMs: number): number {
  // A short run goes slowly enough to follow, and a long one is over in about half a minute.
  const stepMs = clamp(30_000 / stepCount, 250, 2200);
  return Math.min(stepCount, step + (since === null ? 0 : Math.max(0, Math.floor((nowMs - since) / stepMs))));
}

/**
 * Shows the machine's run at the playback position. "shared" controls, which are the host's, seek on every
 * screen. "local" controls seek only on this device, until the host next seeks.
 */
export function MachinePlayback({ controlScope }: { controlScope: "shared" | "local" | "none" }) {
  const { connection, dispatchCommand } = useSession();
  const room = useSection("room");
  const sharedPosition = useSection("playback");
  const [localOverride, setLocalOverride] = useState<{ sharedKey: string; position: PlaybackPosition }>();
  const sharedKey = `${sharedPosition.step}/${sharedPosition.since}`;
  const position = localOverride && (localOverride.sharedKey === sharedKey || controlScope === "shared")
    ? localOverride.position
    : sharedPosition;
  const { machine } = useSection("machine");
  const stepCount = machine?.steps.length ?? 0;
  const nowMs = room.paused_at ?? connection.getWorkshopTime();
  const stepNumber = getPlaybackStep(position, stepCount, nowMs);
  const isPlaying = position.since !== null && stepNumber < stepCount;
  useRerenderInterval(isPlaying);
  if (!machine) return <p class="muted">{t("machine.working")}</p>;

  async function seekToStep(step: number, shouldPlay = false) {
    const override = { sharedKey, position: { step, since: shouldPlay ? nowMs : null } };
    setLocalOverride(override);
    if (controlScope !== "shared") return;
    await dispatchCommand({ type: "scrub", step, playing: shouldPlay }, "scrub");
    setLocalOverride((currentOverride) => currentOverride === override ? undefined : currentOverride);
  }

  const { graph, steps, start } = machine;
  const step: MachineStep | undefined = steps[stepNumber - 1];
  const thread = step?.thread ?? start;
  const previousLines = steps.slice(0, stepNumber).filter(isCorrection).map(({ line }) => line).reverse()
    .slice(0, 6);
  return (
    <div class="scene columns machine-scene">
      <figure class="graph-panel">
        <GraphView
          graph={graph}
          thread={thread}
          previousLines={previousLines}
          markedIndices={step ? [step.card] : []}
        />
        <figcaption>
          <span class="equation">{formatEquation(thread.line)}</span>
          <span class="muted">
            {step
              ? t("run.right", { right: step.right, count: graph.cards.length })
              : t("collect.cards", { count: graph.cards.length })}
          </span>
          {stepNumber === stepCount && <Caveats machine={machine} />}
        </figcaption>
      </figure>
      <div class="stack">
        {controlScope !== "none" && (
          <PlaybackControls {...{ stepNumber, stepCount, isPlaying, onSeek: seekToStep }} />
        )}
        <div class="panel stack">
          <PerceptronDiagram graph={graph} weights={step?.line ?? start.line} step={step} />
          <p class="commentary" aria-live={isPlaying ? "off" : "polite"}>{describeStep(machine, step)}</p>
          {controlScope === "none" && <Meter fraction={stepNumber / stepCount} />}
        </div>
        <TimingComparison machine={machine} isVisible={stepNumber === stepCount} />
      </div>
    </div>
  );
}

type PlaybackControlsProps = {
  stepNumber: number;
  stepCount: number;
  isPlaying: boolean;
  onSeek: (step: number, shouldPlay?: boolean) => void;
};

function PlaybackControls({ stepNumber, stepCount, isPlaying, onSeek }: PlaybackControlsProps) {
  // `aria-disabled` is used because `disabled` would drop the keyboard focus at either end.
  const renderStepButton = (step: number, label: string, symbol: string) => {
    const isOutOfRange = step < 0 || step > stepCount;
    return (
      <button
        type="button"
        aria-label={label}
        aria-disabled={isOutOfRange}
        onClick={() => isOutOfRange || onSeek(step)}
      >
        {symbol}
      </button>
    );
  };
  return (
    <div class="playback-controls">
      <button
        type="button"
        class="primary"
        disabled={!stepCount}
        onClick={() =>
          isPlaying ? onSeek(stepNumber) : onSeek(stepNumber < stepCount ? stepNumber + 1 : 0, true)}
      >
        {t(
          isPlaying
            ? "machine.pause"
            : stepNumber && stepNumber === stepCount
            ? "machine.again"
            : "machine.play",
        )}
      </button>
      {renderStepButton(stepNumber - 1, t("machine.back"), "‹")}
      {renderStepButton(stepNumber + 1, t("machine.step"), "›")}
      <input
        type="range"
        aria-label={t("machine.scrub")}
        aria-valuetext={t("machine.place", { number: stepNumber, count: stepCount })}
        min={0}
        max={stepCount}
        value={stepNumber}
        onInput={(event) => onSeek(+event.currentTarget.value)}
      />
    </div>
  );
}

const isCorrection = (step: MachineStep) => step.line.join() !== step.thread.line.join();

function describeStep({ graph }: MachineRun, step?: MachineStep): string {
  if (!step) return t("machine.start");
  const card = graph.cards[step.card];
  const values = {
    draw: formatNumber(step.draw),
    name: getShortCardName(card),
    label: getShortLabelName(graph, card.label),
    count: formatNumber(step.corrections),
  };
  return t(isCorrection(step) ? "machine.wrong" : "machine.right", values);
}

function formatHumanDuration(seconds: number): string {
  return seconds < 120 ? t("seconds", { count: seconds }) : t("minutes", { count: Math.round(seconds / 60) });
}

/**
 * The players' time beside the machine's. It occupies its space while hidden, so that the layout does not
 * shift.
 */
function TimingComparison(
  { machine: { human, totals, microseconds }, isVisible }: { machine: MachineRun; isVisible: boolean },
) {
  const describeWork = (worker: "people" | "itself", draws: number, corrections: number) =>
    t(`machine.${worker}`, {
      work: t("machine.work", { draws: formatNumber(draws), corrections: formatNumber(corrections) }),
    });
  const entries: Counter[] = [[
    t("machine.milliseconds", { time: formatNumber(microseconds / 1000, 2) }),
    describeWork("itself", totals.draws, totals.corrections),
  ]];
  if (human) {
    entries.unshift([
      formatHumanDuration(human.seconds),
      describeWork("people", human.rounds, human.corrections),
    ]);
  }
  return (
    <div class="timing-comparison" data-visible={isVisible}>
      <Counters entries={entries} />
    </div>
  );
}

function Caveats({ machine: { human, totals } }: { machine: MachineRun }) {
  return (
    <>
      {human?.team && <p class="muted">{t("machine.team", { team: human.team })}</p>}
      {human?.exact === false && <p class="muted">{t("machine.no-slips")}</p>}
      {!totals.separated && <p class="muted">{t("machine.unseparated")}</p>}
    </>
  );
}
