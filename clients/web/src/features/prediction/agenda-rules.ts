// How the agenda and the clicker treat prediction.

import { getSection } from "../../net/sections.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";
import { getRequiredField } from "../../state/section-field.ts";
import { hasOtherSubject } from "../bag/subject.ts";
import { getCurrentResult } from "./prediction-scene.tsx";

export const PREDICTION_AGENDA_RULES: AgendaRules = {
  // Only furniture has showroom pieces to predict. Another subject needs cards that were set aside.
  isAvailable: (view) => !hasOtherSubject(view) || getSection(view, "setup").cards.some(({ aside }) => aside),
  isComplete: (view) => !getRequiredField(view, "prediction", "prediction").current,
  findClickerCommand(view, direction) {
    if (direction < 0) return;
    const prediction = getRequiredField(view, "prediction", "prediction");
    if (!prediction.current || !getCurrentResult(prediction)) return;
    return { type: "next-object", object_id: prediction.current.object_id };
  },
};
