import { GraphView } from "../../graph/graph-view.tsx";
import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";

/** Renders the graph of the cards collected so far, with the newest card marked. */
export function BagGraph() {
  const bag = useSection("bag");
  const survey = useSection("survey");
  const cardCount = bag.graph.cards.length;
  const pendingCount =
    survey.objects.filter(({ status }) => status === "waiting" || status === "disputed").length;
  return (
    <figure class="graph-panel">
      <GraphView graph={bag.graph} thread={null} markedIndices={cardCount ? [cardCount - 1] : []} />
      <figcaption>
        <b>{t("collect.cards", { count: cardCount })}</b>
        {pendingCount > 0 && <span class="muted">{t("collect.waiting", { count: pendingCount })}</span>}
      </figcaption>
    </figure>
  );
}
