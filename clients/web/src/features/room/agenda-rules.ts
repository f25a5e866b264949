// How the agenda and the clicker treat the welcome.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";

export const WELCOME_AGENDA_RULES: AgendaRules = {
  isComplete(view) {
    const { oracle, teams } = getSection(view, "roster");
    const hasPlayers = oracle !== null || teams.some(({ bot, members }) => !bot && members.length > 0);
    return getSection(view, "agenda").steps.length > 0 && hasPlayers;
  },
  // Returning to the welcome resets the lesson's clock.
  blocksClickerReturn: true,
};
