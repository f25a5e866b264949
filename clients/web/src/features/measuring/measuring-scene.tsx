// The projector's scene while the room measures: the newest card and the measurement guide, or a dispute.
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import { useSection } from "../../state/session.tsx";
import { CardView } from "../../ui/card-view.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";
import { BagGraph } from "../bag/bag-graph.tsx";
import { DisputeTable } from "./disputes.tsx";
import { MeasurementGuide } from "./measurement-guide.tsx";
import { hasOpenDispute } from "./open-disputes.ts";

export function MeasuringScene() {
  const { graph } = useSection("bag");
  const { open: [openDispute], settled: settledDispute } = useSection("disputes");
  const newestCard = graph.cards[graph.cards.length - 1];
  // A settled dispute stays visible until the next card is added to the bag.
  const dispute = openDispute ??
    (settledDispute && settledDispute.result?.name === newestCard?.name ? settledDispute : undefined);
  const { overall } = useSection("survey").measuring;
  return (
    <div class="scene measuring-scene">
      {openDispute?.piece ? <PieceImage piece={openDispute.piece} /> : <BagGraph />}
      <div class="stack">
        {dispute ? <DisputeTable dispute={dispute} /> : (
          <>
            {newestCard && <CardView key={graph.cards.length} graph={graph} card={newestCard} />}
            <figure class="panel stack measurement-guide-figure">
              <MeasurementGuide isOverallHeight={overall} />
              <figcaption aria-hidden="true">{t(`diagram.${overall ? "overall" : "surface"}`)}</figcaption>
            </figure>
          </>
        )}
      </div>
    </div>
  );
}

export function getMeasuringHeadline(view: View): string {
  return t(hasOpenDispute(view) ? "wall.dispute" : "wall.collect");
}
