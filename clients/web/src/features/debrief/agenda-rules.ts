// How the agenda and the clicker treat the debrief.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";
import { DEBRIEF_THEMES } from "./debrief-scene.tsx";

export const DEBRIEF_AGENDA_RULES: AgendaRules = {
  isComplete: (view) => getSection(view, "theme").theme === DEBRIEF_THEMES.length - 1,
  findClickerCommand(view, direction) {
    const theme = getSection(view, "theme").theme + direction;
    return theme in DEBRIEF_THEMES ? { type: "show-theme", theme } : undefined;
  },
  isPresentation: true,
};
