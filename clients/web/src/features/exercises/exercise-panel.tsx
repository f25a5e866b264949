// The host's panel for selecting, previewing and arming exercises.
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { BallotForm } from "./ballot-form.tsx";
import { DosePreview } from "./dose-preview.tsx";
import { describeExercises, type ExerciseName, groupExercisesByStage } from "./exercise-labels.ts";
import { describeProposal, listProposedExercises } from "./proposed-exercises.ts";

export function ExercisePanel() {
  const { view, dispatchCommand } = useSession();
  const lab = useSection("lab");
  const { offered: offeredNames, armed: armedExercises } = lab;
  // An exercise that a lesson opened, or that was open before the subject changed, may not fit this bag.
  const selectedName = offeredNames.find((name) => name === lab.considered) ?? null;
  const proposedNames = listProposedExercises(view);
  const unarmedNames = proposedNames.filter((name) =>
    !armedExercises.some(({ exercise }) => exercise === name)
  );
  const nextName = selectedName && unarmedNames.includes(selectedName) &&
    unarmedNames.find((name) => name !== selectedName);
  const { ballot } = useSection("ballot");
  const selectExercise = (exercise: ExerciseName | null) =>
    dispatchCommand({ type: "consider", exercise }, "consider");
  return (
    <section class="collapsible-panel exercise-panel">
      <CollapsibleSection
        title={t(armedExercises.length ? "lab.title-armed" : "lab.title", { count: armedExercises.length })}
        open={selectedName !== null || proposedNames.length > 0}
      >
        <p class="muted">{t("lab.private")}</p>
        {/* Until an exercise is armed, the heading of `RunSetup` names the proposed ones. */}
        {unarmedNames.length > 0 &&
          (armedExercises.length > 0 || getSection(view, "room").activity === "match") && (
          <p>{describeProposal(unarmedNames)}</p>
        )}
        {armedExercises.map((armedExercise) => (
          <p key={armedExercise.exercise} class="row armed">
            <b class="status-stamp">{t("lab.armed")}</b>
            {describeExercises([armedExercise])}
            {armedExercise.team !== null && ` · ${t("team.name", { team: armedExercise.team })}`}
            <Button
              variant="quiet"
              label={t("lab.disarm-named", { exercise: t(`exercise.${armedExercise.exercise}`) })}
              onPress={() => dispatchCommand({ type: "disarm", exercise: armedExercise.exercise })}
            >
              {t("lab.disarm")}
            </Button>
          </p>
        ))}
        {ballot && <BallotForm ballot={ballot} />}
        <div class="exercise-layout">
          <div class="exercises">
            {groupExercisesByStage(offeredNames).map(([stage, names]) => (
              <div key={stage} role="group" aria-label={t(`enters.${stage}`)}>
                <h3>{t(`enters.${stage}`)}</h3>
                {names.map((name) => (
                  <button
                    type="button"
                    key={name}
                    aria-pressed={name === selectedName}
                    onClick={() => selectExercise(name === selectedName ? null : name)}
                  >
                    {t(`exercise.${name}`)}
                  </button>
                ))}
              </div>
            ))}
          </div>
          {selectedName
            ? (
              <DosePreview
                key={selectedName}
                exercise={selectedName}
                onArmed={() => nextName && selectExercise(nextName)}
              />
            )
            : <p class="empty-state">{t("lab.choose")}</p>}
        </div>
      </CollapsibleSection>
    </section>
  );
}
