// The part of a team's round that follows the reveal. It is not in the first load.
import { useAnnouncement } from "../../a11y/live-region.ts";
import { t } from "../../i18n/translate.ts";
import type { Run } from "../../net/sections.ts";
import { useSection } from "../../state/session.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { AnswerFeedback, describeFeedback } from "./answer-feedback.tsx";
import { PairedRulingForm } from "./paired-ruling-form.tsx";
import { RoundAnswers } from "./round-answers.tsx";
import { RunTotals } from "./run-totals.tsx";
import { Podium } from "./scoreboard.tsx";

/** Renders the answers, feedback and scores of `run`. While teams work, it shows the previous round's feedback. */
export function RoundResults({ run: { round, board } }: { run: Run }) {
  const { feedback, missed } = useSection("task");
  const { stage, last } = round;
  const isRuled = stage.type === "moved" || stage.type === "finished";
  useAnnouncement(isRuled && !board.paired && !!feedback && describeFeedback(feedback));

  const ownAnswer = last && !board.paired && (feedback || missed) && (
    <AnswerFeedback settledRound={last} feedback={feedback} />
  );
  return (
    <>
      {stage.type === "finished" && <RunTotals round={round} />}
      {stage.type === "finished" && !board.paired && <Podium />}
      {isRuled && ownAnswer}
      {stage.type === "revealed" &&
        (board.paired
          ? <PairedRulingForm round={round} comparison={stage.comparison} />
          : <RoundAnswers round={round} />)}
      {isRuled && stage.comparison && (
        <CollapsibleSection title={t(board.paired ? "paired.answers" : "team.all-answers")} open>
          <RoundAnswers round={round} isPaired={board.paired} />
        </CollapsibleSection>
      )}
      {stage.type === "working" && ownAnswer && (
        <CollapsibleSection title={t("team.last-round")}>{ownAnswer}</CollapsibleSection>
      )}
    </>
  );
}
