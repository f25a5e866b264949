// Feedback on a team's latest answer.
import { formatDecimal } from "../../i18n/format.ts";
import { formatSignedLabel } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { Feedback, SettledRound } from "../../protocol.gen.ts";
import { useSession } from "../../state/session.tsx";
import { AnswerTable } from "./answer-table.tsx";
import { buildRulingRows } from "./round-answers.tsx";
import { describeSlips, SlipDiagnosis } from "./slip-diagnosis.tsx";

/** Return whether the answer is exact. Slips in D and the pins are reported, but do not make it wrong. */
const isExact = ({ slips }: Feedback) => slips.every((cell) => cell === "d" || cell.startsWith("pin"));

export function describeFeedback(feedback: Feedback): string {
  const verdict = isExact(feedback) ? "right" : "wrong";
  return t(feedback.retry_exact === null ? `feedback.${verdict}` : `feedback.first.${verdict}`);
}

export function AnswerFeedback(
  { settledRound, feedback }: { settledRound: SettledRound; feedback: Feedback | null },
) {
  const { view } = useSession();
  const pointsGained = view.score?.standing?.gained;
  if (!feedback) return <p class="muted">{t("feedback.missed")}</p>;
  const { verdict, line, slips, pins, diagnosis, retry_exact } = feedback;
  const isCorrect = isExact(feedback);
  const exactPins = settledRound.exact!.thread.pins;
  return (
    <section class="stack panel feedback">
      <h2>
        <span aria-hidden="true">{isCorrect ? "✓" : "✗"}</span> <span>{describeFeedback(feedback)}</span>{" "}
        {pointsGained ? <span class="points-gained">+{pointsGained}</span> : null}
      </h2>
      {!isCorrect && (
        <p>
          <b>{diagnosis ? describeSlips(diagnosis) : t("slip.unexplained")}</b>
        </p>
      )}
      {diagnosis?.theirs ? <SlipDiagnosis diagnosis={diagnosis} /> : !isCorrect && (
        <AnswerTable
          rows={[
            { label: t("feedback.yours"), verdict, line, markedCells: slips },
            ...buildRulingRows(settledRound),
          ]}
        />
      )}
      {slips.includes("d") && <p>{t("feedback.d", { d: formatSignedLabel(settledRound.card.label) })}</p>}
      {pins.map((submittedPin, index) =>
        slips.includes(index ? "pin1" : "pin0") && (
          <p key={index}>
            {t(submittedPin === null ? "feedback.no-pin" : "feedback.pin", {
              pin: t(index ? "cell.pin1" : "cell.pin0"),
              given: formatDecimal(submittedPin ?? ""),
              exact: formatDecimal(exactPins[index]),
            })}
          </p>
        )
      )}
      {retry_exact !== null && (
        <p>
          {t(retry_exact ? "feedback.retry.right" : "feedback.retry.wrong")}{" "}
          {getSection(view, "scoreboard").scored && t("answers.first-counts")}
        </p>
      )}
    </section>
  );
}
