// How the agenda and the clicker treat training.

import { getSection, listRuns } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";

export const TRAINING_AGENDA_RULES: AgendaRules = {
  isComplete(view) {
    const runs = listRuns(view);
    return runs.length > 0 && runs.every(({ round }) => round.stage.type === "finished");
  },
  findClickerCommand(view, direction) {
    if (direction < 0) return;
    // A run that is being replanned, or is past its budget, needs the host's decision.
    const readyRun = listRuns(view).find((run) =>
      run.round.stage.type === "moved" &&
      !["searching", "past-budget"].includes(getSection(run, "course").status)
    );
    return readyRun && { type: "draw", run: readyRun.round.run, round: readyRun.round.round };
  },
  hasRuns: true,
};
