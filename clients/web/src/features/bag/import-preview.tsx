// The preview of the cards parsed from a file, and the buttons that import them.
import { formatDecimal, formatList, formatNumber } from "../../i18n/format.ts";
import { getFeatureName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { CardInput, FileCards } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { LabelTag } from "../../ui/card-view.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";

export function ImportPreview({ fileCards, onImported }: { fileCards: FileCards; onImported: () => void }) {
  const { subject, cards, aside, total, other_class, missing_value, hidden_rows, summary_rows } = fileCards;
  const fileAxes = { subject, powers: [0, 0] as [number, number] };
  const isTooMany = total > 0 && !cards.length;
  const labelCounts = ([1, -1] as const).map((label) =>
    `${cards.filter((card) => card.label === label).length} × ${getLabelName(fileAxes, label)}`
  );
  return (
    <>
      <p>
        {t(isTooMany ? "file.too-many" : cards.length < total ? "file.sampled" : "file.found", {
          count: total,
          total: formatNumber(total),
          counts: formatList(labelCounts),
        })} {aside.length > 0 && `${t("file.aside", { count: aside.length })} `}
        {other_class + missing_value > 0 && (
          <mark>{t("file.skipped", { count: other_class + missing_value, other_class, missing_value })}</mark>
        )} {hidden_rows > 0 && <mark>{t("file.hidden-rows", { count: hidden_rows })}</mark>}{" "}
        {summary_rows > 0 && <mark>{t("file.summary-rows", { count: summary_rows })}</mark>}
      </p>
      {!isTooMany && (
        <>
          <ScrollArea label={t("file.preview")} className="scroll-area preview">
            <table class="data-table">
              <thead>
                <tr>
                  <th>{t("card.name")}</th>
                  {(["x", "y"] as const).map((axis) => (
                    <th key={axis} class="numeric">{getFeatureName(fileAxes, axis)}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {cards.map((card, index) => (
                  <tr key={index}>
                    <td>
                      <bdi>{card.name}</bdi> <LabelTag graph={fileAxes} label={card.label} />
                    </td>
                    {(["x", "y"] as const).map((axis) => (
                      <td key={axis} class="numeric">{formatDecimal(card[axis])}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </ScrollArea>
          <ImportActions fileCards={fileCards} onImported={onImported} />
        </>
      )}
    </>
  );
}

/** Unnamed rows are numbered from 1. The returned function moves such a number past those in `existingNames`. */
function createRenumberer(existingNames: string[]): (reading: CardInput) => CardInput {
  const usedNames = new Set(existingNames);
  return (reading) => {
    let { name } = reading;
    while (/^\d{1,9}$/.test(name) && usedNames.has(name)) name = `${+name + 1}`;
    usedNames.add(name);
    return { ...reading, name };
  };
}

function ImportActions({ fileCards, onImported }: { fileCards: FileCards; onImported: () => void }) {
  const { dispatchCommand } = useSession();
  const setup = useSection("setup");
  const { subject, cards, aside, decimals, addition } = fileCards;
  const bagCardCount = setup.cards.length;
  const bagAxes = useSection("bag").graph;
  const bagFeatures = { x: getFeatureName(bagAxes, "x"), y: getFeatureName(bagAxes, "y") };
  const fillBag = async () =>
    await dispatchCommand({ type: "fill-bag", subject, cards, aside, decimals }) && onImported();
  async function addCards() {
    const renumberCard = createRenumberer(setup.cards.map(({ card }) => card.name));
    const [cards, aside] = [addition!.cards.map(renumberCard), addition!.aside.map(renumberCard)];
    if (await dispatchCommand({ type: "add-cards", cards, aside })) onImported();
  }
  if (!bagCardCount) {
    return (
      <div class="row">
        <Button variant="primary" onPress={fillBag}>{t("file.fill")}</Button>
      </div>
    );
  }
  // Rows of one label can extend a bag, but cannot be a whole one unless they are an exported bag.
  const canReplace = decimals !== null || new Set(cards.map((card) => card.label)).size > 1;
  return (
    <>
      {!addition && (
        <p class="muted">
          {t("file.other-subject", {
            positive: getLabelName(bagAxes, 1),
            negative: getLabelName(bagAxes, -1),
            ...bagFeatures,
          })}
        </p>
      )}
      <div class="row">
        {addition && (addition.features_match
          ? <Button variant="primary" onPress={addCards}>{t("file.add")}</Button>
          : (
            <ConfirmButton
              label={t("file.add")}
              question={t("file.add-question", bagFeatures)}
              onPress={addCards}
            />
          ))}
        {canReplace && (
          <ConfirmButton
            label={t("file.replace", { count: bagCardCount })}
            question={t("file.replace-question")}
            onPress={fillBag}
          />
        )}
      </div>
    </>
  );
}
