// Forms for entering the sizes of a real object, and for measuring a showroom piece on screen.
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { LengthUnit } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { getRequiredField, useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Field, TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider, NumberField } from "../../ui/number-field.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { Select } from "../../ui/select.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";
import { type Dimension, getDrawingKey, MeasurablePiece, type TapePositions } from "./measurable-piece.tsx";
import { MeasurementGuide } from "./measurement-guide.tsx";
import { computeReading } from "./tape-measure.tsx";

const DIMENSIONS = ["height", "width", "depth"] as const;
type Sizes = Record<Dimension, string>;
/** `at` is the dimension whose field was focused last. `object_id` is null for a new object. */
type ManualDraft = Sizes & { at?: Dimension; name: string; object_id: number | null };

const EMPTY_DRAFT: ManualDraft = { height: "", width: "", depth: "", name: "", object_id: null };

/**
 * Hold a form's unit, and its draft, which is stored under `name` until it is submitted or `scope`
 * changes.
 */
function useMeasurementDraft<T>(name: string, scope: string, emptyDraft: T, onDone: () => void) {
  const { code } = useSection("room");
  const [unit, setUnit] = useDraft<LengthUnit>("unit", code, "cm");
  const [draft, setDraft] = useDraft(name, `${code}/${scope}`, emptyDraft);
  const { sendConfirmable, confirmPrompt, dismissPrompt } = useConfirmableCommand();
  return {
    draft,
    unit,
    confirmPrompt,
    updateDraft: (
      changes: Partial<T>,
    ) => (dismissPrompt(), setDraft((current) => ({ ...current, ...changes }))),
    setUnit: (unit: LengthUnit) => (dismissPrompt(), setUnit(() => unit)),
    submitMeasurement: (
      { height, width, depth }: Sizes,
      target: { piece?: number; object_id?: number; name?: string },
    ) =>
      sendConfirmable({ type: "measure", unit, height, width, depth, ...target }, {
        onDone: () => (setDraft(() => emptyDraft), onDone()),
      }),
  };
}

const isComplete = (sizes: Sizes) => DIMENSIONS.every((dimension) => sizes[dimension]);

type SizeFieldsProps = {
  idPrefix: string;
  sizes: Sizes;
  unit: LengthUnit;
  onChange: (changes: Partial<Sizes>) => void;
  onFocus?: (dimension: Dimension) => void;
};

export function SizeFields({ idPrefix, sizes, unit, onChange, onFocus }: SizeFieldsProps) {
  return (
    <div class="row fields">
      {DIMENSIONS.map((dimension) => (
        <Field
          key={dimension}
          label={t("measure.in", { size: t(`size.${dimension}`), unit: t(`unit.${unit}.short`) })}
        >
          <NumberField
            id={`${idPrefix}-${dimension}`}
            value={sizes[dimension]}
            onTextChange={(text) => onChange({ [dimension]: text })}
            onFocus={() => onFocus?.(dimension)}
          />
        </Field>
      ))}
    </div>
  );
}

export function UnitPicker({ unit, onSelect }: { unit: LengthUnit; onSelect: (unit: LengthUnit) => void }) {
  const options = (["cm", "in"] as const).map((
    option,
  ): [LengthUnit, string] => [option, t(`unit.${option}`)]);
  return <OptionGroup label={t("unit.title")} value={unit} options={options} onSelect={onSelect} />;
}

export function ManualMeasurementForm({ onDone }: { onDone: () => void }) {
  const { view } = useSession();
  const survey = useSection("survey");
  const { draft, unit, updateDraft, confirmPrompt, setUnit, submitMeasurement } = useMeasurementDraft(
    "room-sizes",
    "",
    EMPTY_DRAFT,
    onDone,
  );
  const remeasurableObjects = survey.objects.filter(({ piece, teams, status }) =>
    piece === null && !teams.includes(getRequiredField(view, "seat", "team")) &&
    (status === "waiting" || status === "agreed" && !survey.measuring.twice)
  );
  const selectedObject = survey.objects.find(({ object_id }) => object_id === draft.object_id);
  const selectableObjects = selectedObject && !remeasurableObjects.includes(selectedObject)
    ? [selectedObject, ...remeasurableObjects]
    : remeasurableObjects;
  function handleSubmit() {
    // A missing name is refused, and its field may have scrolled out of sight.
    if (!selectedObject && !draft.name.trim()) document.getElementById("object-name")!.focus();
    return submitMeasurement(
      draft,
      selectedObject ? { object_id: selectedObject.object_id } : { name: draft.name },
    );
  }

  return (
    <KeypadProvider>
      <Form
        className="panel stack"
        onSubmit={handleSubmit}
      >
        {selectableObjects.length > 0 && (
          <Select<number | null>
            label={t("measure.which")}
            value={selectedObject?.object_id ?? null}
            options={[
              [null, t("measure.new")],
              ...selectableObjects.map((
                { object_id, name },
              ): [number, string] => [object_id, t("measure.again", { name })]),
            ]}
            onSelect={(object_id) => updateDraft({ object_id })}
          />
        )}
        {!selectedObject && (
          <TextField
            id="object-name"
            label={t("measure.name")}
            placeholder={t("measure.name-hint")}
            value={draft.name}
            onTextChange={(name) => updateDraft({ name })}
          />
        )}
        <MeasurementGuide dimension={draft.at} isOverallHeight={survey.measuring.overall} />
        <SizeFields
          idPrefix="size"
          sizes={draft}
          unit={unit}
          onChange={updateDraft}
          onFocus={(activeDimension) => updateDraft({ at: activeDimension })}
        />
        <UnitPicker unit={unit} onSelect={setUnit} />
        {confirmPrompt || (
          <button type="submit" class="primary" disabled={!isComplete(draft)}>{t("measure.send")}</button>
        )}
      </Form>
    </KeypadProvider>
  );
}

export function PieceMeasurementForm({ onDone }: { onDone: () => void }) {
  const { dispatchCommand } = useSession();
  const piece = useRequiredField("easel", "piece");
  const { overall } = useSection("survey").measuring;
  const drawing = useRequiredField("easel", "drawing");
  const { draft, unit, updateDraft, confirmPrompt, setUnit, submitMeasurement } = useMeasurementDraft<
    TapePositions & { at?: Dimension }
  >(
    `tape-${piece}`,
    getDrawingKey(drawing),
    {},
    onDone,
  );
  // The draft holds the tape's positions, so the readings follow the unit.
  const [height, width, depth] = DIMENSIONS.map((dimension) =>
    draft[dimension] ? computeReading(draft[dimension].ends, drawing.metre, unit) : ""
  );
  const sizes = { height, width, depth };
  const activeDimension = draft.at ?? "height";
  const nextDimension = DIMENSIONS.find((dimension) => dimension !== activeDimension && !sizes[dimension]);
  const renderReading = (dimension: Dimension) => (
    <span class="reading">
      {t(`size.${dimension}`)}
      <b>{sizes[dimension] ? `${formatDecimal(sizes[dimension])} ${t(`unit.${unit}.short`)}` : "…"}</b>
    </span>
  );
  return (
    <div class="panel stack piece-measurement-form">
      <OptionGroup
        label={t("measure.dimension")}
        value={activeDimension}
        options={DIMENSIONS.map((dimension) => [dimension, renderReading(dimension)])}
        onSelect={(activeDimension) => updateDraft({ at: activeDimension })}
      />
      <MeasurablePiece
        piece={piece}
        drawing={drawing}
        dimension={activeDimension}
        unit={unit}
        isOverallHeight={overall}
        positions={draft}
        onMove={(ends, end) => updateDraft({ [activeDimension]: { ends, end } })}
      >
        {nextDimension
          ? (
            <Button
              variant="primary"
              disabled={!sizes[activeDimension]}
              onPress={() => updateDraft({ at: nextDimension })}
            >
              {t("measure.next", { size: t(`size.${nextDimension}`) })}
            </Button>
          )
          : (
            <Button
              variant="primary"
              disabled={!isComplete(sizes)}
              onPress={() => submitMeasurement(sizes, { piece })}
            >
              {t("measure.send")}
            </Button>
          )}
      </MeasurablePiece>
      {confirmPrompt}
      <div class="row space-between">
        <Button variant="quiet" onPress={() => dispatchCommand({ type: "pick", piece: null })}>
          {t("measure.put-back", { piece })}
        </Button>
        <UnitPicker unit={unit} onSelect={setUnit} />
      </div>
    </div>
  );
}
