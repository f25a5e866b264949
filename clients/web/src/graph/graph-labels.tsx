// The text on a graph: the names of marked cards, the values of the pins and the names of the zones.
import { formatDecimal } from "../i18n/format.ts";
import { getCardName, getLabelName } from "../i18n/names.ts";
import { t } from "../i18n/translate.ts";
import type { Card, Graph, Thread } from "../protocol.gen.ts";
import { clipFrame, evaluateLine, getCardPoint, parseCoefficients, type Point } from "./geometry.ts";
import { type FontStyle, LabelLayout, type PlacedLabel } from "./label-layout.ts";
import { locateOffscreenArrow, locatePins } from "./thread.tsx";
import { Viewport } from "./viewport.ts";

const CARD_NAME_FONT: FontStyle = { size: 1, weight: 700, family: "--font-body" };
const VALUE_FONT: FontStyle = { size: 0.875, weight: 400, family: "--font-body" };
const ZONE_FONT: FontStyle = { size: 1.375, weight: 600, family: "--font-display" };
const SMALL_ZONE_FONT: FontStyle = { ...ZONE_FONT, size: 0.875 };
const RING_RADIUS_EM = 0.85;

type Props = {
  viewport: Viewport;
  graph: Graph;
  thread: Thread | null;
  hasPins: boolean;
  markedCards: Omit<Card, "label">[];
  /** Points that labels should avoid, in addition to the graph's cards. */
  otherPoints: Pick<Card, "x" | "y">[];
};

function LabelText({ label: { text, x, y, size }, className }: { label: PlacedLabel; className?: string }) {
  return (
    <text class={className} x={x} y={y} text-anchor="middle" style={{ "--label-size": `${size}em` }}>
      {text}
    </text>
  );
}

export function GraphLabels({ viewport, graph, thread, hasPins, markedCards, otherPoints }: Props) {
  const layout = new LabelLayout(viewport);
  const line = parseCoefficients(thread?.line);
  const pins = thread && hasPins ? locatePins(viewport, line, thread) : [];
  const ringCentres = markedCards.map((card) =>
    viewport.toScreen([Math.min(+card.x, viewport.frame[2]), +card.y])
  );
  const offscreenArrow = locateOffscreenArrow(viewport, line);
  const [from, to] = clipFrame(viewport.frame, line, 1).endpoints.map((end) => viewport.toScreen(end));

  for (const card of [...graph.cards, ...otherPoints]) {
    layout.addObstacle(viewport.toScreen(getCardPoint(card)), 0.45);
  }
  for (const centre of ringCentres) layout.addObstacle(centre, RING_RADIUS_EM, "label");
  for (const { position } of pins) layout.addObstacle(position, 0.4, "label");
  if (offscreenArrow) layout.addObstacle(offscreenArrow.position, 0.9, "label");
  if (to) layout.addThreadObstacle(from, to);

  const cardLabels = markedCards.map((card, index) => {
    const overflowSuffix = +card.x > viewport.frame[2] ? ` ${formatDecimal(card.x)} →` : "";
    return layout.placeBeside(
      ringCentres[index],
      RING_RADIUS_EM + 0.15,
      getCardName(card),
      CARD_NAME_FONT,
      overflowSuffix,
    );
  });
  const pinLabels = pins.map(({ position, value, overflowArrows }) =>
    layout.placeBeside(
      position,
      0.5,
      `${thread!.upright ? "x" : "y"} = ${formatDecimal(value)}`,
      VALUE_FONT,
      overflowArrows,
    )
  );
  const arrowLabel = offscreenArrow &&
    layout.placeBeside(offscreenArrow.position, 1.1, t("graph.unseen-thread"), VALUE_FONT);
  const zoneLabels = ([1, -1] as const).map((label) => {
    const getDepth = (point: Point) => label * evaluateLine(line, viewport.toPlane(point));
    const name = getLabelName(graph, label, "zone");
    return layout.placeWithin(getDepth, name, ZONE_FONT) ??
      layout.placeWithin(getDepth, name, SMALL_ZONE_FONT);
  });
  return (
    <g class="labels">
      {zoneLabels.map((label, side) =>
        label && (
          <LabelText key={side} label={label} className={`zone-name ${side ? "negative" : "positive"}`} />
        )
      )}
      <g class="pin">{pinLabels.map((label, index) => <LabelText key={index} label={label} />)}</g>
      {arrowLabel && <LabelText label={arrowLabel} className="offscreen-label" />}
      {ringCentres.map(([x, y], index) => (
        <g key={`${markedCards[index].x} ${markedCards[index].y} ${index}`} class="ring">
          <circle cx={x} cy={y} r={RING_RADIUS_EM * viewport.em} />
          <LabelText label={cardLabels[index]} />
        </g>
      ))}
    </g>
  );
}
