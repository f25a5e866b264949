// A graph's text alternative for screen readers. It gives only what a sighted player can see, so it does not
// name the side of a card that is very close to the line.
import { formatEquation } from "../i18n/equation.ts";
import { formatDecimal } from "../i18n/format.ts";
import { getAxisName, getCardName, getLabelName } from "../i18n/names.ts";
import { t } from "../i18n/translate.ts";
import type { Card, Graph, PredictedLabel, Thread } from "../protocol.gen.ts";
import { computeRelativeDistance, getCardPoint, parseCoefficients } from "./geometry.ts";
import type { TeamLine } from "./team-lines.tsx";

type PlottedCard = Omit<Card, "label"> & { label: PredictedLabel };
type Props = {
  graph: Graph;
  thread: Thread | null;
  cards: PlottedCard[];
  teamLines: TeamLine[];
};

// A fraction of the frame: about the stroke width of the line on a phone.
const MIN_VISIBLE_DISTANCE = 0.01;

export function describeCard(graph: Graph, card: PlottedCard): string {
  const label = getLabelName(graph, card.label);
  return t("graph.card", {
    name: getCardName(card),
    label,
    x: formatDecimal(card.x),
    y: formatDecimal(card.y),
  });
}

function describeSide(graph: Graph, { line }: Thread, card: PlottedCard): string {
  const distance = computeRelativeDistance(getCardPoint(card), parseCoefficients(line), graph.frame);
  return Math.abs(distance) > MIN_VISIBLE_DISTANCE
    ? t("graph.side", { zone: getLabelName(graph, distance > 0 ? 1 : -1, "zone") })
    : t("graph.too-close");
}

export function GraphDescription({ graph, thread, cards, teamLines }: Props) {
  const getZoneName = (label: 1 | -1) => getLabelName(graph, label, "zone");
  return (
    <div class="visually-hidden">
      <p>
        {t("graph.axes", { x: getAxisName(graph, "x"), y: getAxisName(graph, "y") })}{" "}
        {thread && t("graph.zones", { positive: getZoneName(1), negative: getZoneName(-1) })}{" "}
        {thread?.pins.map((value, index) => {
          const [inputAxis, outputAxis] = thread.upright ? "yx" : "xy";
          return `${
            t("graph.pin", {
              at: `${inputAxis} = ${index}`,
              value: `${outputAxis} = ${formatDecimal(value)}`,
            })
          } `;
        })}
      </p>
      <ul>
        {teamLines.map(({ name, line }) => <li key={name}>{name}: {formatEquation(line)}</li>)}
        {cards.map((card, index) => (
          <li key={index}>{describeCard(graph, card)} {thread && describeSide(graph, thread, card)}</li>
        ))}
      </ul>
    </div>
  );
}
