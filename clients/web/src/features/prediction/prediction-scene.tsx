// The current held-out object, the line's prediction for it, and the confusion matrix so far.
import type { ComponentChildren } from "preact";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatEquation } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { getCardName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getShortLabelName } from "../../i18n/truncated-names.ts";
import type { MessageKey } from "../../locales/keys.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { PredictedLabel, Prediction, PredictionResult } from "../../protocol.gen.ts";
import { getRequiredField, useRequiredField } from "../../state/section-field.ts";
import { useSession } from "../../state/session.tsx";
import { LabelTag } from "../../ui/card-view.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { TestObject } from "../../ui/test-object.tsx";
import { Turnout } from "../../ui/turnout.tsx";
import { getLeadingOptions } from "../room/votes.ts";

const LABEL_ORDER: PredictedLabel[] = [1, -1, 0];
const MAX_RECENT_OBJECTS = 10;

/** Return the current object's result, or undefined until it is revealed. */
export function getCurrentResult({ current, findings: results }: Prediction): PredictionResult | undefined {
  return results.find(({ unseen }) => unseen.object_id === current?.object_id);
}

/** Return the headline, which is the message `promptKey` while players are guessing. */
export function getPredictionHeadline(view: View, promptKey: MessageKey): string {
  const prediction = getRequiredField(view, "prediction", "prediction");
  const { confusion, current, count, graph } = prediction;
  const result = getCurrentResult(prediction);
  if (!current) return t("predict.over", { right: confusion[0][0] + confusion[1][1], count });
  if (!result) return t(promptKey);
  const verdict = !result.call
    ? "on-line"
    : !result.label
    ? "swan"
    : result.call === result.label
    ? "right"
    : "wrong";
  return t(`predict.${verdict}`, { call: getShortLabelName(graph, result.call) });
}

/** `children` are the caller's controls, shown under the current object. */
export function PredictionScene({ children }: { children?: ComponentChildren }) {
  const { view } = useSession();
  const prediction = useRequiredField("prediction", "prediction");
  const { graph, thread, current, findings: results, number: objectNumber, count, team } = prediction;
  const result = getCurrentResult(prediction);
  const testObjects = results.map((objectResult) => ({
    ...objectResult.unseen,
    label: objectResult.label,
    isMarked: objectResult === result,
  }));
  const objectPreview = current && (
    <TestObject
      key={current.object_id}
      piece={current.piece}
      isLarge={!result}
      graph={graph}
      card={{ ...current, name: current.name || t("predict.nameless"), label: result?.label }}
    />
  );
  return (
    <div class="scene columns prediction-scene">
      <figure class="graph-panel">
        <GraphView graph={graph} thread={thread} testObjects={testObjects} />
        <figcaption>
          <span class="equation">{formatEquation(thread.line)}</span>
          {team !== null && <b class="muted">{t("predict.winner", { team })}</b>}
          <span class="muted">
            {current && t("predict.count", { number: objectNumber, count })}
            {result && ` · ${t("predict.score", { score: formatDecimal(result.score) })}`}
          </span>
        </figcaption>
      </figure>
      <div class="stack">
        {current && !result
          ? (
            <>
              {objectPreview}
              {children}
              <Turnout tally={getSection(view, "guesses").tally} kind="guessed" />
            </>
          )
          : (
            <>
              {!current && <RecentObjects prediction={prediction} />}
              <FitToContainer maxScale={1.2}>
                {objectPreview}
                {result && <VoteResults prediction={prediction} result={result} />}
                {children}
                <ConfusionMatrix prediction={prediction} />
                {!current && (
                  <p>{t(prediction.confusion[2].some(Boolean) ? "predict.moral-swans" : "predict.moral")}</p>
                )}
              </FitToContainer>
            </>
          )}
      </div>
    </div>
  );
}

/** The most recent objects, each marked with whether the line classified it correctly. */
function RecentObjects({ prediction: { findings: results } }: { prediction: Prediction }) {
  const recentResults = results.filter(({ unseen }) => unseen.piece !== null).slice(-MAX_RECENT_OBJECTS);
  if (!recentResults.length) return null;
  return (
    <ul class="recent-objects">
      {recentResults.map(({ unseen, label, call }, index) => (
        <li
          key={unseen.object_id}
          data-right={call === label && label !== 0}
          style={{ "--stagger": index / recentResults.length }}
        >
          <ResultMark isCorrect={call === label && label !== 0} />
          <span class="visually-hidden">{getCardName(unseen)}</span>
          <PieceImage piece={unseen.piece!} />
        </li>
      ))}
    </ul>
  );
}

function VoteResults(
  { prediction: { graph }, result }: { prediction: Prediction; result: PredictionResult },
) {
  const rows = [["is", result.label, result.label_votes], [
    "called",
    result.call,
    result.call_votes,
  ]] as const;
  return (
    <dl class="panel votes">
      {rows.map(([question, correctAnswer, votes]) => {
        const count = votes[0] + votes[1] + votes[2];
        return (
          <div key={question}>
            <dt>{t(`predict.${question}`)}</dt>
            <dd>
              {correctAnswer || question === "is"
                ? <LabelTag graph={graph} label={correctAnswer} />
                : t("predict.nothing")}
            </dd>
            <dd class="muted">
              {count > 0 && t("predict.said-so", { said: votes[LABEL_ORDER.indexOf(correctAnswer)], count })}
              {getLeadingOptions([...votes.entries()]).length > 1 && ` · ${t("predict.tied")}`}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function ConfusionMatrix({ prediction: { graph, confusion } }: { prediction: Prediction }) {
  const rows = LABEL_ORDER.filter((label, row) => label || confusion[row].some(Boolean));
  const columns = LABEL_ORDER.filter((call, column) => call || confusion.some((row) => row[column]));
  return (
    <div class="answer-table confusion-matrix">
      <table aria-label={t("confusion.title")}>
        <thead>
          <tr>
            <th>{t("confusion.corner")}</th>
            {columns.map((call) => (
              <th key={call} scope="col">
                {call ? <LabelTag graph={graph} label={call} /> : t("predict.nothing")}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((label, row) => (
            <tr key={label}>
              <th scope="row">
                <LabelTag graph={graph} label={label} />
              </th>
              {columns.map((call, column) => {
                const count = confusion[row][column];
                return (
                  <td key={call}>{count && (call !== label || !label) ? <mark>{count}</mark> : count}</td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
