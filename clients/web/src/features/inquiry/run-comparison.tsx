// A tampered run beside the same run without tampering.
import { GraphView } from "../../graph/graph-view.tsx";
import { formatDecimal, formatList, formatPercent } from "../../i18n/format.ts";
import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getShortCardName, getShortLabelName } from "../../i18n/truncated-names.ts";
import type {
  ArmedExercise,
  Card,
  DoseSlider,
  RoundIncident,
  RunEvaluation,
  TamperingComparison,
} from "../../protocol.gen.ts";
import { describeDose } from "../exercises/exercise-labels.ts";
import { BiasAssessment } from "./bias-assessment.tsx";

// Marking or naming more cards than this would clutter the graph and the list.
const MAX_MARKED_CARDS = 4;
const MAX_LISTED_NAMES = 4;

const formatTruncatedList = (names: string[]) =>
  formatList(
    names.length > MAX_LISTED_NAMES + 1
      ? [...names.slice(0, MAX_LISTED_NAMES), t("contrast.more", { count: names.length - MAX_LISTED_NAMES })]
      : names,
  );

export function describeSliderDose(
  { exercise, doses }: DoseSlider,
  doseIndex: number,
  exercises: ArmedExercise[],
): string {
  const { card } = exercises.find((armedExercise) => armedExercise.exercise === exercise)!;
  return describeDose({
    exercise,
    dose: doses[doseIndex],
    card: card && { ...card, label: +doses[doseIndex] as 1 | -1 },
  });
}

export function RunComparison(
  { contrast, exercises }: { contrast: TamperingComparison; exercises: ArmedExercise[] },
) {
  const { clean, tampered, touched: cardChanges, flips, slider, own: isArmedDose, teams, incidents } =
    contrast;
  const listMarkedIndices = (side: "clean" | "tampered") =>
    cardChanges.length > MAX_MARKED_CARDS ? [] : cardChanges.flatMap((change) => change[side] ?? []);
  const tamperedTitle = t(exercises.length ? "contrast.tampered" : "contrast.room");
  const title = isArmedDose ? tamperedTitle : describeSliderDose(slider!, slider!.place, exercises);
  // A piece from the "odd-test" exercise has no clean prediction, so it counts as missed and not as flipped.
  const flipsLabelKey = flips.every(({ clean }) => clean === null) ? "contrast.missed" : "contrast.flipped";
  const showsRounds = contrast.rounds.some(Boolean) && (incidents.length > 0 || !isArmedDose);
  return (
    <div class="scene run-comparison">
      <EvaluationGraph
        title={t("contrast.clean")}
        evaluation={clean}
        markedIndices={listMarkedIndices("clean")}
        contrast={contrast}
      />
      <EvaluationGraph
        title={teams.length ? `${title} · ${formatTeams(teams)}` : title}
        evaluation={tampered}
        markedIndices={listMarkedIndices("tampered")}
        contrast={contrast}
      />
      <BiasAssessment
        contrast={contrast}
        tamperedTitle={tamperedTitle}
        isCompact={showsRounds && !flips.length}
      />
      <dl class="comparison-details">
        {cardChanges.length > 0 && (
          <div>
            <dt>{t("contrast.touched")}</dt>
            <dd>{describeCardChanges(contrast)}</dd>
          </div>
        )}
        {flips.length > 0 && (
          <div>
            <dt>
              <span aria-hidden="true">✕</span> {t(flipsLabelKey)}
            </dt>
            <dd>{formatTruncatedList(flips.map(({ card }) => getShortCardName(card)))}</dd>
          </div>
        )}
        {incidents.slice(0, 3).map((incident) => (
          <div key={incident.number}>
            <dt>{t("round.number", { number: incident.number })}</dt>
            <dd>{describeIncident(incident)}</dd>
          </div>
        ))}
        {showsRounds && (!isArmedDose || incidents.length > 3) && (
          <div>
            <dt>{t(isArmedDose ? "contrast.room" : "contrast.simulated")}</dt>
            <dd>
              {t("contrast.rounds", {
                diverged: contrast.rounds[0],
                agreed: contrast.rounds[1],
                passed: contrast.rounds[2],
              })}
            </dd>
          </div>
        )}
      </dl>
    </div>
  );
}

function EvaluationGraph(
  { title, evaluation, markedIndices, contrast }: {
    title: string;
    evaluation: RunEvaluation;
    markedIndices: number[];
    contrast: TamperingComparison;
  },
) {
  const referenceLines = evaluation === contrast.clean ? [] : [contrast.clean.thread.line];
  return (
    <figure class="graph-panel">
      <figcaption>
        <h2>{title}</h2>
        <span>
          <b>{formatPercent(100 * evaluation.right / evaluation.count)}</b>{" "}
          <span class="muted">
            {t("contrast.right", { right: evaluation.right, count: evaluation.count })}
          </span>
        </span>
      </figcaption>
      <GraphView
        graph={evaluation.graph}
        thread={evaluation.thread}
        previousLines={referenceLines}
        markedIndices={markedIndices}
        crossedPoints={contrast.flips.map(({ card }) => card)}
      />
    </figure>
  );
}

const getChangedAxis = (cleanCard: Card, tamperedCard: Card) => cleanCard.x !== tamperedCard.x ? "x" : "y";

function describeCardChanges({ touched: cardChanges, clean, tampered }: TamperingComparison): string {
  if (cardChanges.length >= clean.graph.cards.length) return t("contrast.all-touched");
  return formatTruncatedList(cardChanges.map((change) => {
    const [cleanCard, tamperedCard] = [
      clean.graph.cards[change.clean ?? -1],
      tampered.graph.cards[change.tampered ?? -1],
    ];
    const name = getShortCardName(cleanCard ?? tamperedCard);
    if (!cleanCard || !tamperedCard) return t(cleanCard ? "contrast.left-out" : "contrast.put-in", { name });
    const formatChangedValue = (card: Card) =>
      cleanCard.label !== tamperedCard.label
        ? getShortLabelName(clean.graph, card.label)
        : formatDecimal(card[getChangedAxis(cleanCard, tamperedCard)]);
    return t("contrast.changed", {
      name,
      before: formatChangedValue(cleanCard),
      after: formatChangedValue(tamperedCard),
    });
  }));
}

function describeIncident({ card, shown: displayedCard, outcome, passed, sabotaged }: RoundIncident): string {
  const axis = displayedCard && getChangedAxis(card, displayedCard);
  return [
    axis &&
    t("incident.misprint", {
      shown: `${axis} = ${formatDecimal(displayedCard![axis])}`,
      true: formatDecimal(card[axis]),
    }),
    !axis && sabotaged && t("incident.sabotaged"),
    t(`incident.${outcome}`),
    passed && t(outcome === "diverged" ? "incident.misruled" : "incident.passed"),
  ].filter(Boolean).join(" ");
}
