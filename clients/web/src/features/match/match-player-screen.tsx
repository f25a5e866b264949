// A player's screen during a match, outside the team's run: selecting the bag, and watching the test.
import { GraphView } from "../../graph/graph-view.tsx";
import { getCardName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { CardSlots } from "../../ui/card-slots.tsx";
import { LabelTag } from "../../ui/card-view.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { getMatchHeadline, MatchRules } from "./match-overview.tsx";
import { MatchTest } from "./match-test.tsx";

export function MatchPlayerScreen() {
  const { view } = useSession();
  const { phase, trial } = useRequiredField("match", "match");
  if (phase === "choosing") return <BagSelection />;
  return (
    <>
      <PageHeading text={phase === "training" ? t("match.not-in") : getMatchHeadline(view)} />
      {trial && <MatchTest trial={trial} isOver={phase === "over"} />}
    </>
  );
}

function BagSelection() {
  const { dispatchCommand } = useSession();
  const survey = useSection("survey");
  const { most_cards, budget } = useRequiredField("match", "match");
  const { graph, chosen, measured } = useSection("own-bag");
  const pieces = Array.from({ length: survey.pieces }, (_, index) => index + 1);
  return (
    <>
      <PageHeading text={t("match.choose", { count: most_cards })} />
      <div class="columns">
        <div class="stack sticky">
          <CollapsibleSection title={t("match.how")}>
            <MatchRules budget={budget} />
          </CollapsibleSection>
          <figure class="graph-panel own-bag">
            <GraphView graph={graph} thread={null} markedIndices={chosen.length ? [chosen.length - 1] : []} />
          </figure>
        </div>
        <div class="stack">
          <p class="bag-count" role="status">
            <b>{t("match.count", { chosen: chosen.length, count: most_cards })}</b>
            <CardSlots filledCount={chosen.length} capacity={most_cards} />
          </p>
          <p class="muted">{t("match.filled-up")}</p>
          {measured.length > 0 && <h2>{t("match.measured")}</h2>}
          {measured.map(({ object_id, card }) => {
            const isChosen = chosen.some((chosenCard) => chosenCard.object_id === object_id);
            return (
              <Checkbox
                key={object_id}
                label={getCardName(card)}
                checked={isChosen}
                onToggle={() => dispatchCommand({ type: "choose", object_id, chosen: !isChosen })}
              />
            );
          })}
          <ul class="piece-grid">
            {pieces.map((piece) => {
              const card = chosen.find((chosenCard) => chosenCard.piece === piece)?.card;
              return (
                <li key={piece}>
                  <button
                    type="button"
                    aria-pressed={Boolean(card)}
                    onClick={() => dispatchCommand({ type: "choose", piece, chosen: !card })}
                  >
                    <PieceImage piece={piece} />
                    {t("piece.number", { piece })}
                    {card && <LabelTag graph={graph} label={card.label} />}
                  </button>
                </li>
              );
            })}
          </ul>
        </div>
      </div>
    </>
  );
}
