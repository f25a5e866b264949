// Groups the exercises by the stage of training that they affect, and describes them and their doses.
import { formatDecimal, formatPercent } from "../../i18n/format.ts";
import { getCardName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { ArmedExercise } from "../../protocol.gen.ts";
import { FURNITURE_AXES } from "../../ui/card-view.tsx";

export type ExerciseName = ArmedExercise["exercise"];

const EXERCISES_BY_STAGE = {
  sampling: ["skewed-sample", "odd-test"],
  labelling: ["wrong-labels", "contested"],
  measuring: ["bad-ruler", "wrong-unit"],
  calculation: ["misprint", "common-misprint"],
  people: ["saboteur", "copycat", "blind-oracle"],
} satisfies Record<string, ExerciseName[]>;

export function groupExercisesByStage(
  offeredNames: string[],
): [keyof typeof EXERCISES_BY_STAGE, ExerciseName[]][] {
  return (Object.keys(EXERCISES_BY_STAGE) as (keyof typeof EXERCISES_BY_STAGE)[])
    .map((stage): [keyof typeof EXERCISES_BY_STAGE, ExerciseName[]] => [
      stage,
      (EXERCISES_BY_STAGE[stage] as ExerciseName[]).filter((name) => offeredNames.includes(name)),
    ])
    .filter(([, names]) => names.length);
}

export function describeDose(
  { exercise, dose, card }: Pick<ArmedExercise, "exercise" | "dose" | "card">,
): string {
  if (card) {
    return t("dose.voted", { name: getCardName(card), label: getLabelName(FURNITURE_AXES, card.label) });
  }
  return t(`dose.${exercise}`, {
    count: +dose,
    dose: formatDecimal(dose),
    share: formatPercent(100 * +dose),
    name: t("piece.number", { piece: dose }),
  });
}

export function describeExercises(exercises: ArmedExercise[]): string {
  return (exercises.map((armedExercise) => {
    const exercise = t(`exercise.${armedExercise.exercise}`);
    const hasNoDose = armedExercise.exercise === "copycat" || armedExercise.exercise === "blind-oracle";
    return hasNoDose ? exercise : t("dose.with", { exercise, dose: describeDose(armedExercise) });
  })).join(" + ");
}
