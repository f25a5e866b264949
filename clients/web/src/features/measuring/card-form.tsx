// The form that converts a measurement into a card. It shows the formulas; the indexer computes the results.
import { useLayoutEffect } from "preact/hooks";
import { formatDecimal } from "../../i18n/format.ts";
import { getFeatureName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Label, Measurement } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection } from "../../state/session.tsx";
import { CalculationRow } from "../../ui/calculation-row.tsx";
import { FURNITURE_AXES } from "../../ui/card-view.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider, NumberField } from "../../ui/number-field.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { Select } from "../../ui/select.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";
import { getObjectName } from "./disputes.tsx";
import { formatSizes } from "./measurement-list.tsx";

type CardDraft = { label?: Label; x: string; y: string };
type Props = { onEdit: (measurement: Measurement) => void; onDone: () => void };

const EMPTY_DRAFT: CardDraft = { x: "", y: "" };

/** Hold the id of the object whose measurement is open in the card form. */
export function useIndexedObjectId() {
  return useDraft("indexing", useSection("room").code, 0);
}

export function CardForm({ onEdit, onDone }: Props) {
  const room = useSection("room");
  const measurements = useSection("tray").measurements;
  // The selection is stored, so that a newly arrived measurement does not replace the one being edited.
  const [selectedId, setSelectedId] = useIndexedObjectId();
  const measurement = measurements.find(({ object_id }) => object_id === selectedId) ??
    measurements[measurements.length - 1];
  const { object_id, piece, sizes, unit, unit_m, width_m, depth_m } = measurement;
  // The draft is scoped to the sizes, so it is discarded when the measurement is corrected.
  const [draft, setDraft] = useDraft(
    `index-${object_id}`,
    [room.code, unit, ...sizes].join("/"),
    EMPTY_DRAFT,
  );
  const { sendConfirmable, confirmPrompt, dismissPrompt } = useConfirmableCommand();
  useLayoutEffect(() => (dismissPrompt(), setSelectedId(() => object_id)), [object_id]);

  function updateDraft(changes: Partial<CardDraft>) {
    dismissPrompt();
    setDraft((current) => ({ ...current, ...changes }));
    onEdit(measurement);
  }

  function submitCard() {
    return sendConfirmable({ type: "index", object_id, ...draft, label: draft.label! }, {
      onDone: () => (setDraft(() => EMPTY_DRAFT), onDone()),
    });
  }

  const expressionByAxis = {
    x: `${formatDecimal(sizes[0])} × ${formatDecimal(unit_m)}`,
    y: `${formatDecimal(width_m)} × ${formatDecimal(depth_m)}`,
  };
  return (
    <KeypadProvider>
      <Form
        className="panel stack"
        onSubmit={submitCard}
      >
        {measurements.length > 1 && (
          <Select
            label={t("index.which")}
            value={object_id}
            options={measurements.map((option) => [option.object_id, getObjectName(option)])}
            onSelect={(id) => setSelectedId(() => id)}
          />
        )}
        <div class="object-preview">
          {piece !== null && <PieceImage piece={piece} />}
          <div>
            <h2 dir="auto">{getObjectName(measurement)}</h2>
            <p class="muted">{formatSizes(measurement)}</p>
          </div>
        </div>
        <OptionGroup
          label={t("card.label")}
          value={draft.label}
          options={([1, -1] as const).map((label) => [label, getLabelName(FURNITURE_AXES, label)])}
          onSelect={(label) => updateDraft({ label })}
        />
        {(["x", "y"] as const).map((axis) => (
          <CalculationRow key={axis} formula={t(`index.${axis}`)} expression={expressionByAxis[axis]}>
            <NumberField
              id={`index-${axis}`}
              label={getFeatureName(FURNITURE_AXES, axis)}
              value={draft[axis]}
              onTextChange={(text) =>
                updateDraft({ [axis]: text })}
            />
          </CalculationRow>
        ))}
        <p class="muted">{t("index.precision")}</p>
        {confirmPrompt || (
          <button type="submit" class="primary" disabled={!draft.label || !draft.x || !draft.y}>
            {t("index.send")}
          </button>
        )}
      </Form>
    </KeypadProvider>
  );
}
