// Disputes, which are objects for which the teams' cards differ: their table and the ruling form.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useAnnouncement } from "../../a11y/live-region.ts";
import { getCardName, getFeatureName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Dispute, Label, TeamCard } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { FURNITURE_AXES, LabelTag } from "../../ui/card-view.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { DifferenceMark } from "../../ui/difference-mark.tsx";
import { Field } from "../../ui/field.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { Form } from "../../ui/form.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";
import { KeypadProvider, NumberField } from "../../ui/number-field.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { Select } from "../../ui/select.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";

export function getObjectName({ name, piece }: { name: string; piece: number | null }): string {
  return piece === null ? name : t("piece.number", { piece });
}

type DisputeTableProps = {
  dispute: Dispute;
  renderAction?: (card: TeamCard) => ComponentChildren;
  children?: ComponentChildren;
};

export function DisputeTable({ dispute, renderAction, children }: DisputeTableProps) {
  const { cards, differing, result, piece } = dispute;
  const allCards = result ? [...cards, result] : cards;
  const renderCells = (card: Omit<TeamCard, "team">, markedFields: string[]) =>
    (["label", "x", "y"] as const).map((field) => {
      const content = field === "label"
        ? <LabelTag graph={FURNITURE_AXES} label={card.label} />
        : (
          <FormattedNumber
            value={card[field]}
            columnValues={allCards.map((otherCard) => otherCard[field])}
          />
        );
      return (
        <td key={field}>
          <DifferenceMark isMarked={markedFields.includes(field)}>{content}</DifferenceMark>
        </td>
      );
    });
  return (
    <section class="panel stack dispute">
      <FitToContainer maxScale={1.25}>
        <div class="object-preview">
          {piece !== null && <PieceImage piece={piece} />}
          <h2 dir="auto">{result ? getCardName(result) : getObjectName(dispute)}</h2>
        </div>
        <ScrollArea label={t("dispute.cards")} className="answer-table">
          <table>
            <thead>
              <tr>
                <td />
                <th scope="col">{t("card.label")}</th>
                <th scope="col">{getFeatureName(FURNITURE_AXES, "x")}</th>
                <th scope="col">{getFeatureName(FURNITURE_AXES, "y")}</th>
              </tr>
            </thead>
            <tbody>
              {cards.map((card) => (
                <tr key={card.team}>
                  <th scope="row">{t("team.name", { team: card.team })}{renderAction?.(card)}</th>
                  {renderCells(card, differing)}
                </tr>
              ))}
              {result && (
                <tr class="exact">
                  <th scope="row">{t("answers.ruling")}</th>
                  {renderCells(result, [])}
                </tr>
              )}
            </tbody>
          </table>
        </ScrollArea>
      </FitToContainer>
      {children}
    </section>
  );
}

/** One open dispute, for the oracle or the host to settle. */
export function DisputeForm() {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const { open: openDisputes } = useSection("disputes");
  // Once typing has begun, a dispute that opens on an earlier object must not replace this one.
  const [editedId, setEditedId] = useDraft("edited-dispute", room.code, 0);
  const dispute = openDisputes.find(({ object_id }) => object_id === editedId) ?? openDisputes[0];
  const queuedDisputes = openDisputes.filter((candidate) => candidate !== dispute);
  const object_id = dispute?.object_id;
  // There is a default only if the teams agree on the label.
  const agreedLabel = dispute && !dispute.differing.includes("label") ? dispute.cards[0].label : null;
  const [draft, setDraft] = useDraft("dispute", `${room.code}/${object_id}`, {
    label: agreedLabel,
    x: "",
    y: "",
  });
  const { sendConfirmable, confirmPrompt, dismissPrompt } = useConfirmableCommand();
  useLayoutEffect(dismissPrompt, [object_id]);
  const updateDraft = (changes: Partial<typeof draft>) => {
    dismissPrompt();
    setEditedId(() => object_id);
    setDraft((current) => ({ ...current, ...changes }));
  };
  // The heading does not change between disputes, so each dispute is announced to screen readers.
  useAnnouncement(Boolean(dispute) && getObjectName(dispute));
  if (!dispute) return null;
  const renderAcceptButton = ({ team, ...card }: TeamCard) => (
    <Button
      variant="quiet"
      label={t("dispute.accept-from", { team })}
      onPress={() => dispatchCommand({ type: "settle", object_id, ...card })}
    >
      {t("case.accept")}
    </Button>
  );
  return (
    <KeypadProvider key={object_id}>
      <DisputeTable dispute={dispute} renderAction={renderAcceptButton}>
        <CollapsibleSection title={t("dispute.own")} open={Boolean(draft.x || draft.y)}>
          <Form
            className="row fields"
            onSubmit={() => sendConfirmable({ type: "settle", object_id, ...draft, label: draft.label! })}
          >
            <Select<Label | null>
              label={t("card.label")}
              value={draft.label}
              options={[...draft.label ? [] : [null], 1 as const, -1 as const].map((
                label,
              ) => [label, label ? getLabelName(FURNITURE_AXES, label) : "…"])}
              onSelect={(label) => updateDraft({ label })}
            />
            {(["x", "y"] as const).map((axis) => (
              <Field key={axis} label={getFeatureName(FURNITURE_AXES, axis)}>
                <NumberField
                  id={`dispute-${axis}`}
                  value={draft[axis]}
                  onTextChange={(text) =>
                    updateDraft({ [axis]: text })}
                />
              </Field>
            ))}
            {!confirmPrompt && <button type="submit" disabled={!draft.label}>{t("case.rule")}</button>}
          </Form>
          {confirmPrompt}
        </CollapsibleSection>
        <div class="row space-between">
          <Button onPress={() => dispatchCommand({ type: "drop-object", object_id })}>
            {t("dispute.drop")}
          </Button>
          {queuedDisputes.length > 0 && (
            <span class="muted">{t("dispute.later", { count: queuedDisputes.length })}</span>
          )}
        </div>
      </DisputeTable>
    </KeypadProvider>
  );
}
