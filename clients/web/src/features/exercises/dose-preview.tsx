// The host's preview of one exercise: the estimated effect of each dose on the bag, and the arm button.
import { useState } from "preact/hooks";
import { formatPercent } from "../../i18n/format.ts";
import { parseNumber } from "../../i18n/number-text.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { ExercisePreview, Percentiles } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { Select } from "../../ui/select.tsx";
import { hasJobFailed } from "../room/failed-jobs.tsx";
import { describeDose, type ExerciseName } from "./exercise-labels.ts";

export function DosePreview({ exercise, onArmed }: { exercise: ExerciseName; onArmed: () => unknown }) {
  const { view, dispatchCommand } = useSession();
  const roster = useSection("roster");
  const { team, target, preview, no_bag } = useSection("lab");
  const [requestedDose, setRequestedDose] = useState<string>();
  const [doseText, setDoseText] = useDraft("dose", exercise, "");
  const estimates = preview?.prospects ?? [];
  const selectedEstimate = estimates.find(({ dose }) => +dose === +requestedDose!) ??
    estimates.find(({ dose }) => dose === preview!.suggested) ?? estimates[estimates.length - 1];
  const teams = roster.teams.filter(({ bot }) => !bot || target === "either");

  async function handleSubmit() {
    if (await dispatchCommand({ type: "consider", exercise, team, dose: doseText })) {
      selectDose(`${parseNumber(doseText)}`);
    }
  }

  // Clear the field: it holds only a dose that has not been previewed, and arming is disabled while it does.
  function selectDose(dose: string) {
    setRequestedDose(dose);
    setDoseText(() => "");
  }

  return (
    <div class="stack dose-preview">
      <h3>{t(`exercise.${exercise}`)}</h3>
      <p>{t(`lab.about.${exercise}`)}</p>
      {no_bag
        ? <p class="callout">{t("lab.no-bag")}</p>
        : !preview
        ? !hasJobFailed(view, "preview") && <p class="muted" role="status">{t("lab.simulating")}</p>
        : (
          <DoseTable
            exercise={exercise}
            preview={preview}
            selectedDose={selectedEstimate.dose}
            onSelect={selectDose}
          />
        )}
      {preview && (!selectedEstimate.shows || !selectedEstimate.rounds) && (
        <p class="callout">
          {t(
            preview.suggested === null
              ? "lab.nothing-shows"
              : selectedEstimate.shows
              ? "lab.no-rounds"
              : "lab.would-not-show",
          )}
        </p>
      )}
      {preview && !selectedEstimate.separable && <p class="muted">{t("lab.no-line")}</p>}
      {team !== null && target === "either" && <p class="muted">{t("lab.apart")}</p>}
      <Form className="row fields" onSubmit={handleSubmit}>
        {target !== "room" && (
          <Select
            label={t("lab.target")}
            value={team}
            options={[
              [null, t(target === "team" ? "lab.by-lot" : "lab.room")],
              ...teams.map(({ team }): [number, string] => [team, t("team.name", { team })]),
            ]}
            onSelect={(team) => dispatchCommand({ type: "consider", exercise, team, dose: requestedDose })}
          />
        )}
        {estimates.length > 1 && exercise !== "contested" && (
          <>
            <Field label={t("lab.own-dose")}>
              <NumberField id="own-dose" value={doseText} onTextChange={(text) => setDoseText(() => text)} />
            </Field>
            <button type="submit" class={doseText ? "primary" : undefined}>{t("lab.try")}</button>
          </>
        )}
        {selectedEstimate && (
          <Button
            variant={doseText ? undefined : "primary"}
            disabled={doseText !== ""}
            onPress={async () =>
              await dispatchCommand({ type: "arm", exercise, team, dose: selectedEstimate.dose }) &&
              onArmed()}
          >
            {t("lab.arm", { dose: describeDose({ exercise, dose: selectedEstimate.dose, card: null }) })}
          </Button>
        )}
      </Form>
    </div>
  );
}

type DoseTableProps = {
  exercise: ExerciseName;
  preview: ExercisePreview;
  selectedDose: string;
  onSelect: (dose: string) => void;
};

function DoseTable({ exercise, preview, selectedDose, onSelect }: DoseTableProps) {
  const {
    shows_in,
    orders: orderCount,
    tested: testedCount,
    fair: fairAccuracy,
    expected,
    prospects: estimates,
    suggested: suggestedDose,
  } = preview;
  const { view } = useSession();
  const room = useSection("room");
  const isFurniture = room.activity === "match" || !getSection(view, "bag").graph.subject;
  const showsAccuracy = shows_in === "accuracy";
  const dependsOnSlips = exercise === "copycat" || exercise === "blind-oracle";
  return (
    <ScrollArea label={t("lab.dose")}>
      <table class="data-table dose-table">
        <caption class="muted">
          {t(
            showsAccuracy
              ? isFurniture ? "lab.method" : "lab.method-bag"
              : dependsOnSlips
              ? "lab.method-slips"
              : "lab.method-rounds",
            {
              orders: orderCount,
              tested: testedCount,
            },
          )}
        </caption>
        <thead>
          <tr>
            <th>{t("lab.dose")}</th>
            {showsAccuracy && <th>{t("lab.accuracy")}</th>}
            {showsAccuracy && <th>{t("lab.expected")}</th>}
            <th colSpan={2}>{t("lab.visible")}</th>
          </tr>
        </thead>
        <tbody>
          {showsAccuracy && (
            <tr>
              <th scope="row" class="muted">{t("lab.fair")}</th>
              <PercentileCell percentiles={fairAccuracy} />
              <td>{formatPercent(expected)}</td>
              <td colSpan={2} />
            </tr>
          )}
          {estimates.map((estimate) => (
            <tr key={estimate.dose}>
              <th scope="row">
                <label class="checkbox">
                  <input
                    type="radio"
                    name="dose"
                    checked={estimate.dose === selectedDose}
                    onChange={() => onSelect(estimate.dose)}
                  />
                  {exercise === "contested" && <PieceImage piece={+estimate.dose} />}
                  {describeDose({ exercise, dose: estimate.dose, card: null })}
                </label>
              </th>
              {showsAccuracy && <PercentileCell percentiles={estimate.accuracy} />}
              {showsAccuracy && <td>{formatPercent(estimate.expected)}</td>}
              <td>{formatPercent(estimate.visible)}</td>
              <td>
                {estimate.dose === suggestedDose
                  ? <mark>{t("lab.suggested")}</mark>
                  : !estimate.shows && <span class="muted">{t("lab.shows-nothing")}</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

function PercentileCell({ percentiles: { p10, median, p90 } }: { percentiles: Percentiles }) {
  return (
    <td class="range">
      <div role="img" aria-label={`${formatPercent(p10)}–${formatPercent(p90)}`}>
        <i style={{ left: `${p10}%`, right: `${100 - p90}%` }} />
        <b style={{ left: `${median}%` }} />
      </div>
    </td>
  );
}
