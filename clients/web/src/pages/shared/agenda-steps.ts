// Which steps of the agenda can be entered, and when the current one is complete.
import { BILL_AGENDA_RULES } from "../../features/bill/agenda-rules.ts";
import { DEBRIEF_AGENDA_RULES } from "../../features/debrief/agenda-rules.ts";
import { INQUIRY_AGENDA_RULES } from "../../features/inquiry/agenda-rules.ts";
import { MACHINE_RUN_AGENDA_RULES } from "../../features/machine-run/agenda-rules.ts";
import { MATCH_AGENDA_RULES } from "../../features/match/agenda-rules.ts";
import { MEASURING_AGENDA_RULES } from "../../features/measuring/agenda-rules.ts";
import { PIECEWORK_AGENDA_RULES } from "../../features/piecework/agenda-rules.ts";
import { PREDICTION_AGENDA_RULES } from "../../features/prediction/agenda-rules.ts";
import { WELCOME_AGENDA_RULES } from "../../features/room/agenda-rules.ts";
import { TRAINING_AGENDA_RULES } from "../../features/training/agenda-rules.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { Activity, Begin } from "../../protocol.gen.ts";
import type { AgendaRules } from "../../state/agenda-rules.ts";

/** The steps of a workshop that has no lesson. */
const DEFAULT_AGENDA: Activity[] = [
  "welcome",
  "introduce",
  "collect",
  "train",
  "predict",
  "conclude",
  "debrief",
];

/** An activity that is not listed here has the defaults of `AgendaRules`. */
const AGENDA_RULES: Partial<Record<Activity, AgendaRules>> = {
  welcome: WELCOME_AGENDA_RULES,
  introduce: MACHINE_RUN_AGENDA_RULES,
  collect: MEASURING_AGENDA_RULES,
  train: TRAINING_AGENDA_RULES,
  predict: PREDICTION_AGENDA_RULES,
  conclude: MACHINE_RUN_AGENDA_RULES,
  debrief: DEBRIEF_AGENDA_RULES,
  match: MATCH_AGENDA_RULES,
  piecework: PIECEWORK_AGENDA_RULES,
  bill: BILL_AGENDA_RULES,
  inquiry: INQUIRY_AGENDA_RULES,
};

/** `index` counts among all of the agenda's steps, including those that are not available. */
export type AgendaStep = { activity: Activity; index: number };

export function getAgendaRules(activity: Activity): AgendaRules {
  return AGENDA_RULES[activity] ?? {};
}

/** Return whether `activity` is the current one or can begin. */
export function isActivityAvailable(view: View, activity: Activity): boolean {
  return activity === getSection(view, "room").activity ||
    (getAgendaRules(activity).isAvailable?.(view) ?? true);
}

export function listPlannedActivities(view: View): Activity[] {
  return getSection(view, "agenda").steps.length
    ? getSection(view, "agenda").steps.map(({ activity }) => activity)
    : DEFAULT_AGENDA;
}

export function listAvailableSteps(view: View): AgendaStep[] {
  return listPlannedActivities(view).map((activity, index) => ({ activity, index }))
    .filter(({ activity }) => isActivityAvailable(view, activity));
}

/** Return -1 during an activity that is not on the agenda. */
export function getCurrentStepIndex(view: View): number {
  return getSection(view, "agenda").steps.length
    ? getSection(view, "agenda").place ?? -1
    : DEFAULT_AGENDA.indexOf(getSection(view, "room").activity);
}

export function buildBeginCommand(view: View, { activity, index }: AgendaStep): Begin {
  return { type: "begin", activity, step: getSection(view, "agenda").steps.length ? index : null };
}

/**
 * Return the activity after step `fromIndex`, and the command that begins it. An inquiry follows a
 * tampered run.
 */
export function findNextStep(
  view: View,
  fromIndex: number,
): { activity: Activity; command: Begin } | undefined {
  const next = listAvailableSteps(view).find(({ index }) => index > fromIndex);
  const isTampered = getAgendaRules(getSection(view, "room").activity).hasRuns &&
    getSection(view, "lab").runs.length > 0;
  if (isTampered && next?.activity !== "inquiry") {
    return { activity: "inquiry", command: { type: "begin", activity: "inquiry" } };
  }
  return next && { activity: next.activity, command: buildBeginCommand(view, next) };
}

/** Return whether the current activity has nothing more to ask of the host. */
export function isStepComplete(view: View): boolean {
  return getAgendaRules(getSection(view, "room").activity).isComplete?.(view) ?? true;
}
