// A ballot's question and options. The options are buttons only for a seated player.
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import type { Ballot } from "../../protocol.gen.ts";
import { getRequiredField } from "../../state/section-field.ts";
import { useSession } from "../../state/session.tsx";
import { FURNITURE_AXES } from "../../ui/card-view.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { Turnout } from "../../ui/turnout.tsx";
import { groupExercisesByStage } from "./exercise-labels.ts";

export function getBallotHeadline(view: View): string {
  return t(`ballot.${getRequiredField(view, "ballot", "ballot").question}`);
}

export function BallotForm({ ballot: { id, question, options, piece, tally } }: { ballot: Ballot }) {
  const { view, dispatchCommand } = useSession();
  const selectedChoice = view.vote?.ballot === id ? view.vote.choice : undefined;
  const renderOption = (choice: number, text: string) =>
    view.seat
      ? (
        <button
          type="button"
          key={choice}
          aria-pressed={choice === selectedChoice}
          onClick={() => dispatchCommand({ type: "vote", ballot: id, choice }, "vote")}
        >
          <bdi>{text}</bdi>
        </button>
      )
      : <bdi key={choice} class="option">{text}</bdi>;
  return (
    <div
      class={`panel stack ballot ${view.seat ? "" : "read-only"}`}
      data-question={question}
      role="group"
      aria-label={t(`ballot.${question}`)}
    >
      {piece !== null && <PieceImage piece={piece} />}
      <FitToContainer maxScale={1.3}>
        {question === "exercise"
          ? (
            <>
              {groupExercisesByStage(options).map(([stage, names]) => (
                <div key={stage} class="exercise-stage" role="group" aria-label={t(`enters.${stage}`)}>
                  <h2>{t(`enters.${stage}`)}</h2>
                  <div class="options">
                    {names.map((name) =>
                      renderOption(options.indexOf(name), t(`exercise.${name}`))
                    )}
                  </div>
                </div>
              ))}
              <div class="exercise-stage">
                <div class="options">{renderOption(options.indexOf("nothing"), t("exercise.nothing"))}</div>
              </div>
            </>
          )
          : (
            <div class="options" data-few={options.length <= 6}>
              {options.map((text, choice) =>
                renderOption(
                  choice,
                  question === "label"
                    ? getLabelName(FURNITURE_AXES, +text as 1 | -1)
                    : text || t("ballot.gone"),
                )
              )}
            </div>
          )}
      </FitToContainer>
      <p role="status">{selectedChoice !== undefined && t("ballot.voted")}</p>
      <Turnout tally={tally} kind="voted" />
    </div>
  );
}
