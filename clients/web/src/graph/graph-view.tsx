// The SVG graph of a bag's cards on a grid, with the current line.
import { useRef } from "preact/hooks";
import { formatEquation } from "../i18n/equation.ts";
import { formatDecimal } from "../i18n/format.ts";
import { getAxisName } from "../i18n/names.ts";
import { t } from "../i18n/translate.ts";
import type { Card, Graph, LineText, PredictedLabel, Thread } from "../protocol.gen.ts";
import { useElementSize } from "../ui/use-element-size.ts";
import { computeTicks, computeZoomFrame, getCardPoint, parseCoefficients } from "./geometry.ts";
import { GraphDescription } from "./graph-description.tsx";
import { GraphLabels } from "./graph-labels.tsx";
import { type TeamLine, TeamLines } from "./team-lines.tsx";
import { AnimatedThread, PreviousLines } from "./thread.tsx";
import { Viewport } from "./viewport.ts";

type Props = {
  graph: Graph;
  thread: Thread | null;
  previousLines?: LineText[];
  /** Indices into `graph.cards` of the cards to circle and name. */
  markedIndices?: number[];
  /** Zoom in on the first marked card. */
  isZoomed?: boolean;
  /** Several teams' lines, drawn instead of a single line with its zones. */
  teamLines?: TeamLine[];
  /** Points to mark with a cross. */
  crossedPoints?: Pick<Card, "x" | "y">[];
  /** Objects that were never in the bag. The one with `isMarked` is circled and named. */
  testObjects?: (Pick<Card, "name" | "stock" | "x" | "y"> & { label: PredictedLabel; isMarked: boolean })[];
};

export function GraphView(
  {
    graph,
    thread,
    previousLines = [],
    markedIndices = [],
    isZoomed,
    testObjects = [],
    teamLines = [],
    crossedPoints = [],
  }: Props,
) {
  const containerRef = useRef<HTMLDivElement>(null);
  const { width, height, em } = useElementSize(containerRef);
  const isZoomActive = isZoomed && markedIndices.length > 0;
  const frame = isZoomActive
    ? computeZoomFrame(
      getCardPoint(graph.cards[markedIndices[0]]),
      parseCoefficients(thread?.line),
      graph.frame,
    )
    : graph.frame;
  const yTicks = computeTicks(frame[1], frame[3], height / em / 3.2);
  const viewport = new Viewport(
    frame,
    width,
    height,
    em,
    0.9 + 0.5 * Math.max(...yTicks.map((y) => `${y}`.length)),
  );
  const cardCount = graph.cards.length;
  const description = thread
    ? t("graph.description", { count: cardCount, line: formatEquation(thread.line) })
    : t("graph.cards", { count: cardCount });
  const markedCards = [
    ...markedIndices.map((index) => graph.cards[index]),
    ...testObjects.filter((card) => card.isMarked),
  ];
  const sharedProps = { viewport, thread, hasPins: !isZoomActive };
  return (
    <div class="graph-view" ref={containerRef}>
      {width > 6 * em && height > 6 * em && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={description}
          data-line={thread?.line.join(" ")}
        >
          <AnimatedThread
            {...sharedProps}
            overlay={
              <GraphLabels
                {...sharedProps}
                graph={graph}
                markedCards={markedCards}
                otherPoints={[...testObjects, ...crossedPoints]}
              />
            }
          >
            <Grid
              viewport={viewport}
              graph={graph}
              xTicks={computeTicks(frame[0], frame[2], width / em / 4.5)}
              yTicks={yTicks}
              isBlank={!thread}
            />
            {!isZoomActive && <PreviousLines viewport={viewport} lines={previousLines} />}
            <g class={testObjects.length ? "dimmed" : undefined}>
              {graph.cards.map((card, index) =>
                viewport.containsPoint(getCardPoint(card)) && (
                  <CardMark key={index} viewport={viewport} card={card} />
                )
              )}
            </g>
            <g>
              {testObjects.map((card, index) => <CardMark key={index} viewport={viewport} card={card} />)}
            </g>
            {crossedPoints.map((card, index) => <CrossMark key={index} viewport={viewport} card={card} />)}
            <TeamLines viewport={viewport} teamLines={teamLines} />
          </AnimatedThread>
        </svg>
      )}
      <GraphDescription
        graph={graph}
        thread={thread}
        cards={[...graph.cards, ...testObjects]}
        teamLines={teamLines}
      />
    </div>
  );
}

function Grid(
  { viewport, graph, xTicks, yTicks, isBlank }: {
    viewport: Viewport;
    graph: Graph;
    xTicks: number[];
    yTicks: number[];
    isBlank: boolean;
  },
) {
  const { left, right, top, bottom, em } = viewport;
  return (
    <g class="grid">
      <rect
        class={isBlank ? "blank" : undefined}
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
      />
      {xTicks.map((value) => {
        const [x] = viewport.toScreen([value, 0]);
        return (
          <g key={value}>
            <path class={value ? undefined : "axis"} d={`M${x},${top}V${bottom}`} />
            <text x={x} y={bottom + 1.25 * em} text-anchor="middle">{formatDecimal(`${value}`)}</text>
          </g>
        );
      })}
      {yTicks.map((value) => {
        const [, y] = viewport.toScreen([0, value]);
        return (
          <g key={value}>
            <path class={value ? undefined : "axis"} d={`M${left},${y}H${right}`} />
            <text x={left - 0.4 * em} y={y + 0.3 * em} text-anchor="end">{formatDecimal(`${value}`)}</text>
          </g>
        );
      })}
      <text class="axis-name" x={left} y={top - 0.55 * em}>y · {getAxisName(graph, "y")}</text>
      <text class="axis-name" x={right} y={bottom + 2.4 * em} text-anchor="end">
        x · {getAxisName(graph, "x")}
      </text>
    </g>
  );
}

/** A card's point: a square if positive, a circle if negative, and a triangle if it has neither label. */
function CardMark(
  { viewport, card }: { viewport: Viewport; card: Pick<Card, "x" | "y"> & { label: PredictedLabel } },
) {
  const [x, y] = viewport.toScreen(getCardPoint(card));
  const size = 0.38 * viewport.em;
  if (!card.label) {
    return (
      <path class="mark neither" d={`M${x},${y - 1.3 * size}l${1.25 * size},${2.2 * size}h${-2.5 * size}z`} />
    );
  }
  return card.label === 1
    ? <rect class="mark positive" x={x - size} y={y - size} width={2 * size} height={2 * size} />
    : <circle class="mark negative" cx={x} cy={y} r={1.08 * size} />;
}

function CrossMark({ viewport, card }: { viewport: Viewport; card: Pick<Card, "x" | "y"> }) {
  const armLength = 0.3 * viewport.em;
  const d = `M${viewport.toScreen(getCardPoint(card))}m${-armLength},${-armLength}l${2 * armLength},${
    2 * armLength
  }m0,${-2 * armLength}l${-2 * armLength},${2 * armLength}`;
  return <path class="cross-mark" d={d} />;
}
