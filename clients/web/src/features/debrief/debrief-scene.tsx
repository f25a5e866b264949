// The debrief: one page for each theme, with the workshop's statistics and two discussion questions.
import { GraphView } from "../../graph/graph-view.tsx";
import { formatPercent } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getShortCardName, getShortLabelName } from "../../i18n/truncated-names.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { Debrief } from "../../protocol.gen.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Counters } from "../../ui/counters.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { Meter } from "../../ui/meter.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { CostComparison } from "../bill/bill.tsx";
import { formatCents } from "../piecework/market-summary.tsx";

// Past this many, experiments are listed without their bars.
const MAX_CHARTED_EXPERIMENTS = 3;

export const DEBRIEF_THEMES = ["reduction", "labour", "unforeseen", "errors"] as const;

export function getDebriefHeadline(view: View): string {
  return t(`debrief.${DEBRIEF_THEMES[getSection(view, "theme").theme]}`);
}

export function DebriefScene() {
  const themeSection = useSection("theme");
  const debrief = useRequiredField("debrief", "debrief");
  const theme = DEBRIEF_THEMES[themeSection.theme];
  const Page =
    { reduction: ReductionPage, labour: LabourPage, unforeseen: UnforeseenPage, errors: ErrorsPage }[theme];
  const { graph, nearest: nearestIndices } = debrief.reduction;
  return (
    <div class="scene columns debrief" data-page={theme} key={theme}>
      <div class="stack">
        <Page debrief={debrief} />
      </div>
      <section class="stack discussion-questions">
        <FitToContainer maxScale={1.15}>
          <h2>{t("debrief.discuss")} · {t("debrief.page", { number: themeSection.theme + 1 })}</h2>
          <p>{t(`debrief.${theme}.ask-1`, { one: getShortCardName(graph.cards[nearestIndices[0]]) })}</p>
          <p>{t(`debrief.${theme}.ask-2`)}</p>
        </FitToContainer>
      </section>
    </div>
  );
}

type PageProps = { debrief: Debrief };

function ReductionPage(
  { debrief: { reduction: { graph, thread, nearest: nearestIndices, disputes } } }: PageProps,
) {
  const cardCount = graph.cards.length;
  const [firstName, secondName] = nearestIndices.map((index) => getShortCardName(graph.cards[index]));
  return (
    <>
      <Counters
        entries={[
          [cardCount, t("debrief.objects", { count: cardCount })],
          [2 * cardCount, t("debrief.numbers")],
          [3, t("debrief.weights")],
        ]}
      />
      <div class="graph-panel">
        <GraphView graph={graph} thread={thread} markedIndices={nearestIndices} />
      </div>
      <p>
        {t("debrief.nearest", { one: firstName, other: secondName })}{" "}
        {disputes > 0 && t("debrief.disputes", { count: disputes })}
      </p>
    </>
  );
}

function LabourPage({ debrief: { toil: { rounds, corrections, answers, markets } } }: PageProps) {
  const { bill } = useSession().view;
  return (
    <>
      <Counters
        entries={[
          [rounds, t("total.number", { count: rounds })],
          [corrections, t("total.corrections", { count: corrections })],
          [answers, t("debrief.answers", { count: answers })],
        ]}
      />
      {bill?.items && <CostComparison items={bill.items} />}
      {markets.length > 0 && (
        <FitToContainer maxScale={1}>
          {markets.map(({ first: firstWage, lowest: lowestWage, last: lastWage }, index) => (
            <p key={index}>
              {t(markets.length > 1 ? "debrief.wages-numbered" : "debrief.wages", {
                number: index + 1,
                first: formatCents(firstWage),
                lowest: formatCents(lowestWage),
                last: formatCents(lastWage),
              })}
            </p>
          ))}
        </FitToContainer>
      )}
    </>
  );
}

function UnforeseenPage({ debrief: { reduction: { graph }, unforeseen } }: PageProps) {
  const { ordinary, odd, swans, strangers: misclassifiedObjects, predicted: hasPredictions } = unforeseen;
  const entries: [string | number, string, number][] = [
    [ordinary.join("/"), t("debrief.ordinary"), ordinary[1]],
    [odd.join("/"), t("debrief.odd"), odd[1]],
    [swans, t("debrief.swans", { count: swans }), swans],
  ];
  return (
    <>
      <Counters entries={entries.filter(([, , count]) => count).map(([value, name]) => [value, name])} />
      <ul class="misclassified-objects">
        {misclassifiedObjects.map(({ card, piece, call }, index) => (
          <li key={index} class="panel">
            {piece !== null && <PieceImage piece={piece} />}
            <h2 dir="auto">{getShortCardName(card)}</h2>
            <p class="muted">
              {call ? t("debrief.called", { call: getShortLabelName(graph, call) }) : t("predict.on-line")}
            </p>
          </li>
        ))}
      </ul>
      {!misclassifiedObjects.length && <p>{t("debrief.no-misses")}</p>}
      {!hasPredictions && <p class="muted">{t("debrief.not-predicted")}</p>}
    </>
  );
}

function describeCommonestSlip({ commonest, tied_slips, sampled }: Debrief["errors"]): string {
  const [name, count] = commonest!;
  const slip = [name, ...tied_slips].map((slipName) => t(`slip.${slipName}`)).join(" ");
  if (sampled) return t("debrief.commonest-sampled", { count, slip });
  return t(tied_slips.length ? "debrief.commonest-tied" : "debrief.commonest", { count, slip });
}

function ErrorsPage({ debrief: { toil, errors } }: PageProps) {
  const {
    wrong: wrongCount,
    diverged: divergedCount,
    agreed_wrong: agreedWrongCount,
    passed: passedCount,
    experiments,
  } = errors;
  return (
    <>
      <Counters
        entries={[
          [wrongCount, t("debrief.wrong", { count: toil.answers })],
          [divergedCount, t("debrief.diverged", { count: divergedCount })],
          [agreedWrongCount, t("debrief.agreed-wrong", { count: agreedWrongCount })],
          [passedCount, t("debrief.passed", { count: passedCount })],
        ]}
      />
      <FitToContainer maxScale={1.1}>
        {errors.commonest && <p>{describeCommonestSlip(errors)}</p>}
        {experiments.map((
          {
            exercises,
            clean: cleanPercent,
            tampered: tamperedPercent,
            found: correctVoteCount,
            votes: voteCount,
          },
          index,
        ) => (
          <div key={index} class="panel experiment">
            <p>
              {t("debrief.experiment", {
                exercises: exercises.length
                  ? exercises.map((name) => t(`exercise.${name}`)).join(" + ")
                  : t("exercise.nothing"),
                clean: formatPercent(cleanPercent),
                tampered: formatPercent(tamperedPercent),
              })} {voteCount > 0 && t("inquiry.guessed", { found: correctVoteCount, count: voteCount })}
            </p>
            {experiments.length <= MAX_CHARTED_EXPERIMENTS && (
              <div class="accuracy-comparison" aria-hidden="true">
                {t("contrast.clean")}
                <Meter fraction={cleanPercent / 100} />
                {t(exercises.length ? "contrast.tampered" : "contrast.room")}
                <Meter fraction={tamperedPercent / 100} />
              </div>
            )}
          </div>
        ))}
      </FitToContainer>
    </>
  );
}
