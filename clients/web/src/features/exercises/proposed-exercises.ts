// The exercises that the lesson proposes for the current step.

import { formatList } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, listRuns, type View } from "../../net/sections.ts";
import type { ExerciseName } from "./exercise-labels.ts";

/** Return the current step's exercises that are on offer, or none once its run has started. */
export function listProposedExercises(view: View): ExerciseName[] {
  const { steps, place: stepIndex } = getSection(view, "agenda");
  return stepIndex === null || listRuns(view).length
    ? []
    : steps[stepIndex].exercises.filter((name) => getSection(view, "lab").offered.includes(name));
}

export function describeProposal(exercises: ExerciseName[]): string {
  return t("lab.proposed", { exercises: formatList(exercises.map((name) => t(`exercise.${name}`))) });
}
