// How the agenda and the clicker treat the machine's run.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";
import { getPlaybackStep } from "./machine-playback.tsx";

export const MACHINE_RUN_AGENDA_RULES: AgendaRules = {
  isComplete(view) {
    const { step, since } = getSection(view, "playback");
    return step > 0 || since !== null;
  },
  findClickerCommand(view, direction, workshopTimeMs) {
    const stepCount = getSection(view, "machine").machine?.steps.length ?? 0;
    const step = getPlaybackStep(getSection(view, "playback"), stepCount, workshopTimeMs) + direction;
    return 0 <= step && step <= stepCount ? { type: "scrub", step, playing: false } : undefined;
  },
  isPresentation: true,
};
