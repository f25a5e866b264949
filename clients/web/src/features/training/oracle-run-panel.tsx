// The view of a run for the roles that may rule on it: the oracle and the host.
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import { getSection, listRuns, type Run } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { DrawnCard } from "./drawn-card.tsx";
import { RoundAnswers } from "./round-answers.tsx";
import { RoundCountdown } from "./round-countdown.tsx";
import { RulingForm } from "./ruling-form.tsx";
import { RunGraph } from "./run-graph.tsx";
import { getRunHeadline } from "./run-headline.ts";
import { RunName } from "./run-name.tsx";
import { RunTotals } from "./run-totals.tsx";
import { Leaderboard, Podium } from "./scoreboard.tsx";
import { SealStatus } from "./seal-status.tsx";

export function OracleRunPanel(
  { run, workingMessageKey, children }: {
    run: Run;
    workingMessageKey: MessageKey;
    children?: ComponentChildren;
  },
) {
  const { view } = useSession();
  const { round } = run;
  const { stage } = round;
  const pendingComparison = stage.type === "revealed" && (run.case?.exact || run.case?.blind)
    ? stage.comparison
    : undefined;
  // A round reopened by an undo is not ruled automatically. If the oracle is automatic, the host must rule.
  const assignedComparison =
    (view.seat || stage.type === "revealed" && stage.held && !getSection(view, "roster").oracle) &&
    pendingComparison;
  const isInStatusBar = view.seat && listRuns(view).length === 1;
  return (
    <section class="oracle-run-panel">
      <RunName run={run} />
      <PageHeading
        text={assignedComparison
          ? `${t(`outcome.${assignedComparison.outcome}`)} ${t("oracle.rule")}`
          : getRunHeadline(run, workingMessageKey)}
      >
        {!isInStatusBar && <RoundCountdown round={round} />}
      </PageHeading>
      <div class={pendingComparison ? "columns answers-first" : "columns"}>
        <RunGraph run={run} />
        <div class="stack">
          <DrawnCard run={run} />
          {stage.type === "working" && <SealStatus run={run} />}
          {stage.type === "finished" && <RunTotals round={round} />}
          {stage.type === "finished" && <Podium />}
          {pendingComparison
            ? <RulingForm key={round.round} run={run} comparison={pendingComparison} />
            : <RoundAnswers round={round} />}
          {children}
        </div>
      </div>
      {stage.type !== "finished" && <Leaderboard />}
    </section>
  );
}
