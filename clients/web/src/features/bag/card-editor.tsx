// The host's editor for the bag: loading a built-in bag, and adding, editing and removing cards.
import { useState } from "preact/hooks";
import { formatDecimal } from "../../i18n/format.ts";
import { getAxisName, getCardName, getFeatureName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { CardInput } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { LabelTag } from "../../ui/card-view.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { ConfirmButton, ConfirmPrompt } from "../../ui/confirm-prompt.tsx";
import { Field, TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { Select } from "../../ui/select.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";
import { FileImport } from "./file-import.tsx";
import { RoundingSelect, SubjectForm } from "./subject-form.tsx";

/** The form's values. If `id` is set, the form edits that card; otherwise it adds a card. */
type CardDraft = CardInput & { id?: number };

const BUILT_IN_BAGS = ["classroom", "cafe", "attic"] as const;
type BuiltInBag = typeof BUILT_IN_BAGS[number];

const EMPTY_DRAFT: CardDraft = { name: "", label: 1, x: "", y: "" };

const focusNameField = () => document.getElementById("card-name")?.focus();

/** Hold the card form's draft. If the edited card has left the bag, the draft becomes a new card. */
export function useCardDraft() {
  const room = useSection("room");
  const setup = useSection("setup");
  const [draft, setDraft] = useDraft("card", room.code, EMPTY_DRAFT);
  const editedCard = setup.cards.find(({ id }) => id === draft.id);
  const values = { ...draft, id: editedCard?.id };
  const savedValues = editedCard?.reading ?? { ...EMPTY_DRAFT, label: draft.label };
  const isUnsaved = values.name !== savedValues.name || values.label !== savedValues.label ||
    formatDecimal(values.x) !== formatDecimal(savedValues.x) ||
    formatDecimal(values.y) !== formatDecimal(savedValues.y);
  return { draft, values, setDraft, isUnsaved };
}

type CardEditorProps = { draft: ReturnType<typeof useCardDraft>; isMeasuring?: boolean };

/** If `isMeasuring`, an empty bag is expected, so the built-in bags are offered only in a collapsed section. */
export function CardEditor({ draft: { draft, values, setDraft }, isMeasuring }: CardEditorProps) {
  const { dispatchCommand } = useSession();
  const { graph } = useSection("bag");
  const { cards } = useSection("setup");
  const { sendConfirmable, confirmPrompt, dismissPrompt } = useConfirmableCommand();
  const updateDraft = (
    changes: Partial<CardDraft>,
  ) => (dismissPrompt(), setDraft((current) => ({ ...current, ...changes })));

  function clearForm() {
    setDraft((current) =>
      JSON.stringify(current) === JSON.stringify(draft) ? { ...EMPTY_DRAFT, label: current.label } : current
    );
    focusNameField();
  }

  function saveCard() {
    const { id, ...reading } = values;
    const command = id
      ? { type: "edit-card" as const, card: id, reading }
      : { type: "add-cards" as const, cards: [reading] };
    return sendConfirmable({ ...command, confirmed: false }, { onDone: clearForm });
  }

  return (
    <>
      {cards.length
        ? <CardTable onEdit={(card) => (updateDraft(card), focusNameField())} />
        : isMeasuring
        ? <p class="empty-state">{t("bag.awaited")}</p>
        : <BuiltInBags />}
      <Form className="field-grid" onSubmit={saveCard}>
        <TextField
          id="card-name"
          label={t("card.name")}
          value={values.name}
          onTextChange={(name) => updateDraft({ name })}
        />
        <Select
          label={t("card.label")}
          value={values.label}
          options={([1, -1] as const).map((label) => [label, getLabelName(graph, label)])}
          onSelect={(label) => updateDraft({ label })}
        />
        {(["x", "y"] as const).map((axis) => (
          <Field key={axis} label={getFeatureName(graph, axis)}>
            <NumberField
              id={`card-${axis}`}
              value={values[axis]}
              onTextChange={(text) => updateDraft({ [axis]: text })}
            />
          </Field>
        ))}
        <div class="row">
          <button type="submit">{t(values.id ? "card.save" : "card.add")}</button>
          {values.id && (
            <Button
              variant="quiet"
              onPress={() => (dismissPrompt(), setDraft(() => EMPTY_DRAFT))}
            >
              {t("cancel")}
            </Button>
          )}
          {cards.length > 0 && !values.id && (
            <ConfirmButton
              label={t("bag.empty")}
              question={t("bag.empty-question")}
              onPress={() => dispatchCommand({ type: "remove-cards", cards: cards.map(({ id }) => id) })}
            />
          )}
        </div>
      </Form>
      {confirmPrompt}
      <div class="collapsible-group">
        {(cards.length > 0 || isMeasuring) && (
          <CollapsibleSection title={t("bag.built-in")}>
            <BuiltInBags />
          </CollapsibleSection>
        )}
        <CollapsibleSection title={t("file.title")}>
          <FileImport />
        </CollapsibleSection>
        <CollapsibleSection title={t(isMeasuring ? "subject.rounding-title" : "subject.title")}>
          {!isMeasuring && <SubjectForm />}
          <RoundingSelect />
        </CollapsibleSection>
      </div>
    </>
  );
}

/** Lists the built-in bags. Replacing cards that the room entered or measured needs confirmation. */
function BuiltInBags() {
  const { view, dispatchCommand } = useSession();
  const { cards } = useSection("setup");
  const [pendingBag, setPendingBag] = useState<BuiltInBag>();
  const hasCustomCards = cards.some(({ card }) => !card.stock) ||
    getSection(view, "survey").objects.length > 0 && cards.length > 0;
  const loadBag = async (
    bag: BuiltInBag,
  ) => (await dispatchCommand({ type: "take-bag", bag }), setPendingBag(undefined));
  if (pendingBag) {
    return (
      <ConfirmPrompt
        question={t("bag.replace-question")}
        confirmLabel={t(`bag.${pendingBag}`)}
        onConfirm={() => loadBag(pendingBag)}
        onCancel={() => setPendingBag(undefined)}
      />
    );
  }
  return (
    <ul class="built-in-bags">
      {BUILT_IN_BAGS.map((bag) => (
        <li key={bag}>
          <Button
            variant={bag === "classroom" && !cards.length ? "primary" : undefined}
            onPress={() => hasCustomCards ? setPendingBag(bag) : loadBag(bag)}
          >
            {t(`bag.${bag}`)}
          </Button>
          <p class="muted">{t(`bag.${bag}.about`)}</p>
        </li>
      ))}
    </ul>
  );
}

function CardTable({ onEdit }: { onEdit: (card: CardDraft) => void }) {
  const { dispatchCommand } = useSession();
  const { graph } = useSection("bag");
  const { cards } = useSection("setup");
  const valuesByAxis = { x: cards.map(({ card }) => card.x), y: cards.map(({ card }) => card.y) };
  return (
    <ScrollArea
      label={t("setup.bag")}
      className={cards.length > 20 ? "scroll-area height-limited" : "scroll-area"}
    >
      <table class="data-table card-table">
        <thead>
          <tr>
            <th>{t("card.name")}</th>
            <th class="numeric">{getAxisName(graph, "x")}</th>
            <th class="numeric">{getAxisName(graph, "y")}</th>
            <th class="numeric">{t("card.aside")}</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {cards.map(({ id, card, reading, aside, in_conflict }) => {
            const name = getCardName(card);
            return (
              <tr key={id} class={aside ? "set-aside" : undefined}>
                <td>
                  <div class="card-name">
                    <Button
                      variant="quiet"
                      label={t("card.edit-named", { name })}
                      onPress={() => onEdit({ ...reading, id })}
                    >
                      {in_conflict
                        ? (
                          <mark>
                            <bdi>{name}</bdi>
                          </mark>
                        )
                        : <bdi>{name}</bdi>}
                    </Button>
                    <LabelTag graph={graph} label={card.label} />
                  </div>
                </td>
                {(["x", "y"] as const).map((axis) => (
                  <td key={axis} class="numeric">
                    <FormattedNumber value={card[axis]} columnValues={valuesByAxis[axis]} />
                    {reading[axis] !== card[axis] && (
                      <p class="muted">{t("card.from", { reading: formatDecimal(reading[axis]) })}</p>
                    )}
                  </td>
                ))}
                <td class="numeric">
                  <input
                    type="checkbox"
                    aria-label={t("card.aside-named", { name })}
                    checked={aside}
                    onChange={() => dispatchCommand({ type: "set-aside", card: id, aside: !aside })}
                  />
                </td>
                <td class="numeric">
                  <Button
                    variant="quiet"
                    label={t("card.remove-named", { name })}
                    onPress={() => dispatchCommand({ type: "remove-cards", cards: [id] })}
                  >
                    ×
                  </Button>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </ScrollArea>
  );
}
