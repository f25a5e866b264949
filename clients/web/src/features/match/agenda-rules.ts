// How the agenda and the clicker treat a match.

import type { AgendaRules } from "../../state/agenda-rules.ts";
import { getRequiredField } from "../../state/section-field.ts";

export const MATCH_AGENDA_RULES: AgendaRules = {
  isComplete: (view) => getRequiredField(view, "match", "match").phase === "over",
  findClickerCommand(view, direction) {
    if (direction < 0) return;
    const { phase, trial } = getRequiredField(view, "match", "match");
    return phase === "testing" ? { type: "show-tests", count: trial!.graph.cards.length + 1 } : undefined;
  },
  // Entering a match closes the finished runs.
  blocksClickerReturn: true,
  hasRuns: true,
};
