// How the agenda and the clicker treat the bill.

import type { AgendaRules } from "../../state/agenda-rules.ts";

export const BILL_AGENDA_RULES: AgendaRules = {
  isPresentation: true,
};
