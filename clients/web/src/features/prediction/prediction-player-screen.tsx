// A player's prediction screen: guess a held-out object's true label and the label that the line predicts.
import { useLayoutEffect } from "preact/hooks";
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { HeldOutObject, Label, PredictedLabel, Prediction } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { getCurrentResult, getPredictionHeadline, PredictionScene } from "./prediction-scene.tsx";

export function PredictionPlayerScreen() {
  const { view } = useSession();
  const prediction = useRequiredField("prediction", "prediction");
  const { current, graph } = prediction;
  const result = getCurrentResult(prediction);
  const guess = view.guess?.object_id === current?.object_id ? view.guess : undefined;
  useLayoutEffect(() => scrollTo(0, 0), [current?.object_id, !result]);
  return (
    <>
      <PageHeading text={getPredictionHeadline(view, guess ? "predict.wait" : "predict.prompt")} />
      <PredictionScene>
        {current && !result && <GuessForm prediction={prediction} testObject={current} />}
        {result && guess && (
          <ul class="own-guess">
            <li>
              <ResultMark isCorrect={guess.label === result.label} />{" "}
              {t("predict.you-said", { label: getLabelName(graph, guess.label) })}
            </li>
            <li>
              <ResultMark isCorrect={guess.call === result.call} />{" "}
              {t("predict.you-expected", { label: getLabelName(graph, guess.call) })}
            </li>
          </ul>
        )}
      </PredictionScene>
    </>
  );
}

function GuessForm(
  { prediction: { graph }, testObject: { object_id } }: { prediction: Prediction; testObject: HeldOutObject },
) {
  const { view, dispatchCommand } = useSession();
  const room = useSection("room");
  const submittedGuess = view.guess?.object_id === object_id ? view.guess : undefined;
  const [draft, setDraft] = useDraft<{ label?: PredictedLabel; call?: Label }>(
    "guess",
    `${room.code}/${object_id}`,
    {},
  );
  const { label = submittedGuess?.label, call = submittedGuess?.call } = draft;
  const isUnchanged = submittedGuess && submittedGuess.label === label && submittedGuess.call === call;
  const buildOptions = <T extends PredictedLabel>(values: T[]) =>
    values.map((value): [T, string] => [value, getLabelName(graph, value)]);
  return (
    <>
      <div class="panel stack guess-form label-guess">
        <h2>{t("predict.what")}</h2>
        <OptionGroup
          label={t("predict.what")}
          value={label}
          options={buildOptions<PredictedLabel>([1, -1, 0])}
          onSelect={(label) => setDraft((previousDraft) => ({ ...previousDraft, label }))}
        />
      </div>
      <div class="panel stack guess-form">
        <h2>{t("predict.which")}</h2>
        <OptionGroup
          label={t("predict.which")}
          value={call}
          options={buildOptions<Label>([1, -1])}
          onSelect={(call) => setDraft((previousDraft) => ({ ...previousDraft, call }))}
        />
        <Button
          variant="primary"
          disabled={label === undefined || !call || isUnchanged}
          onPress={() => dispatchCommand({ type: "guess", object_id, label: label!, call: call! })}
        >
          {t(isUnchanged ? "predict.sent" : "predict.send")}
        </Button>
      </div>
    </>
  );
}
