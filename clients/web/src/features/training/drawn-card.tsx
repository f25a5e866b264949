// The card that was drawn for the current round.

import { useAnnouncement } from "../../a11y/live-region.ts";
import { describeCard } from "../../graph/graph-description.tsx";
import { formatEquation } from "../../i18n/equation.ts";
import { t } from "../../i18n/translate.ts";
import type { Run } from "../../net/sections.ts";
import type { Card } from "../../protocol.gen.ts";
import { CardView } from "../../ui/card-view.tsx";
import { Icon } from "../../ui/icon.tsx";

/** Renders and announces the drawn card. `card` overrides it, since a team may be dealt an altered copy. */
export function DrawnCard({ run: { board: { graph }, round }, card }: { run: Run; card?: Card | null }) {
  const drawnCard = card === undefined && round.card !== null ? graph.cards[round.card] : card;
  useAnnouncement(
    !!drawnCard && `${t("round.number", { number: round.number })}. ${describeCard(graph, drawnCard)}`,
  );
  useAnnouncement(t("round.line", { line: formatEquation(round.thread.line) }));
  if (!drawnCard) return null;
  return (
    <div key={round.number} class="drawn-card">
      <Icon shape="bag" />
      <CardView graph={graph} card={drawnCard} />
    </div>
  );
}
