// How the agenda and the clicker treat the piecework market.

import type { AgendaRules } from "../../state/agenda-rules.ts";

export const PIECEWORK_AGENDA_RULES: AgendaRules = {
  isComplete: (view) => Boolean(view.market?.figures),
};
