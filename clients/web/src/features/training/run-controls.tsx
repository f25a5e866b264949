// A run, with the host's controls and its ledger.
import { t } from "../../i18n/translate.ts";
import { getSection, type Run } from "../../net/sections.ts";
import type { CourseView } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { TamperingNote } from "../exercises/tampering-note.tsx";
import { hasJobFailed } from "../room/failed-jobs.tsx";
import { Ledger } from "./ledger.tsx";
import { OracleRunPanel } from "./oracle-run-panel.tsx";

export function RunControls({ run }: { run: Run }) {
  const { view, dispatchCommand } = useSession();
  const lab = useSection("lab");
  const controls = useSection("controls");
  const { stage, last, run: runId, round } = run.round;
  const isTrained = stage.type === "finished" && (stage.ending === "separated" || stage.ending === "machine");
  const tampering = lab.runs.find((tamperedRun) => tamperedRun.run === runId);
  const planStatus =
    stage.type === "finished" || getSection(run, "course").status === "unplanned" || tampering
      ? undefined
      : run.course;
  const renderCommandButton = (type: "reveal" | "redo" | "skip" | "draw", isPrimary = true) => (
    <Button
      key={`${type}/${round}`}
      variant={isPrimary ? "primary" : undefined}
      onPress={() => dispatchCommand({ type, run: runId, round })}
    >
      {t(`host.${type}`)}
    </Button>
  );
  return (
    <>
      <OracleRunPanel
        run={run}
        workingMessageKey={controls.settings.quorum ? "host.quorum" : "host.working"}
      >
        {planStatus && !(planStatus.status === "searching" && hasJobFailed(view, "replan")) && (
          <p class={planStatus.status === "past-budget" ? "callout" : "muted"}>
            {describePlanStatus(planStatus)}
          </p>
        )}
        {tampering && <TamperingNote tampering={tampering} />}
        <div class="row round-actions">
          {stage.type === "working" && renderCommandButton("reveal", false)}
          {stage.type === "revealed" && !stage.comparison.groups.length &&
            [renderCommandButton("redo"), renderCommandButton("skip", false)]}
          {stage.type === "moved" && planStatus?.status !== "searching" &&
            renderCommandButton("draw", planStatus?.status !== "past-budget")}
          {stage.type === "finished" && (
            <>
              <Button onPress={() => dispatchCommand({ type: "rematch" })}>{t("host.rematch")}</Button>
              <Button onPress={() => dispatchCommand({ type: "close-run", run: runId })}>
                {t("host.close-run")}
              </Button>
            </>
          )}
        </div>
        <div class="row run-overrides">
          {!isTrained && stage.type !== "with-machine" && (
            <ConfirmButton
              label={t("host.call-machine")}
              question={t("host.call-machine-question")}
              onPress={() => dispatchCommand({ type: "call-machine", run: runId })}
            />
          )}
          {last && (
            <ConfirmButton
              key={last.round}
              label={t("host.undo")}
              question={t("host.undo-question", { number: last.number })}
              onPress={() => dispatchCommand({ type: "undo", run: runId, round: last.round })}
            />
          )}
          {stage.type !== "finished" && (
            <ConfirmButton
              label={t("host.end-run")}
              question={t("host.end-run-question")}
              onPress={() => dispatchCommand({ type: "end-run", run: runId })}
            />
          )}
        </div>
        {run.board.budget !== null && (
          <p class="muted">
            {t("host.budget-used", { used: run.round.corrections, count: run.board.budget })}
          </p>
        )}
      </OracleRunPanel>
      {last && (
        <div class="collapsible-panel">
          <CollapsibleSection title={t("ledger.title")} open>
            <Ledger run={run} />
          </CollapsibleSection>
        </div>
      )}
    </>
  );
}

function describePlanStatus({ status, needed, time_for }: CourseView): string {
  return t(status === "past-budget" && needed === null ? "course.none" : `course.${status}`, {
    count: needed ?? 0,
    budget: time_for!,
  });
}
