// How the agenda and the clicker treat an inquiry.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";

export const INQUIRY_AGENDA_RULES: AgendaRules = {
  isComplete: (view) => !getSection(view, "ballot").ballot,
};
