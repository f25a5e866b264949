// The printable cards, graph, worksheets and answer key, for a room without devices.
import type { ComponentChildren } from "preact";
import { clipFrame, parseCoefficients } from "../../graph/geometry.ts";
import { GraphView } from "../../graph/graph-view.tsx";
import { COEFFICIENT_NAMES, formatEquation } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { getCardName, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { AnswerKeyRound } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { CardView, LabelTag } from "../../ui/card-view.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { parseBudget } from "./budget.ts";
import { PrintableWorksheet } from "./printable-worksheet.tsx";

const WORKSHEETS_PER_PAGE = 3;

/** Return `rounds` up to and including correction number `budget`. */
function limitToBudget(rounds: AnswerKeyRound[], budget: number): AnswerKeyRound[] {
  const lastRound = rounds.filter(({ exact }) => exact.verdict === "wrong")[budget - 1];
  return lastRound ? rounds.slice(0, rounds.indexOf(lastRound) + 1) : rounds;
}

function PrintedPage(
  { title, note, children }: { title: string; note?: string; children: ComponentChildren },
) {
  const room = useSection("room");
  return (
    <section class="printed-page stack" data-theme="light">
      <header class="header-bar">
        <h2>{title}</h2>
        <bdi class="own-name">{room.title || t("product")}</bdi>
      </header>
      {note && <p class="muted">{note}</p>}
      {children}
    </section>
  );
}

export function PrintableKit() {
  const { view } = useSession();
  const bag = useSection("bag");
  const kit = useSection("kit");
  const { graph, rate } = bag;
  const { planned, calls } = kit;
  const budget = parseBudget(new URLSearchParams(location.search).get("budget") ?? "");
  const rounds = budget ? limitToBudget(kit.rounds, budget) : kit.rounds;
  // `kit.separated` and `calls` describe the line after the last round in `kit.rounds`.
  const isComplete = rounds.length === kit.rounds.length;
  const isSeparated = isComplete && kit.separated;
  if (!rounds.length) {
    return (
      <CenteredLayout>
        <h1>
          {t(
            getSection(view, "outlook").ready || !graph.cards.length
              ? "kit.nothing"
              : getSection(view, "room").activity === "collect"
              ? "kit.measuring"
              : "draws.planning",
          )}
        </h1>
      </CenteredLayout>
    );
  }
  const startThread = bag.thread ?? getSection(view, "setup").laid;
  const heldOutCards = getSection(view, "setup").cards.filter((entry) => entry.aside).map(({ card }) => card);
  const pageIndices = Array.from(
    { length: Math.ceil(rounds.length / WORKSHEETS_PER_PAGE) },
    (_, pageIndex) => pageIndex,
  );
  const formatPins = ({ pins, upright }: typeof startThread) =>
    pins.map((pin) => `${upright ? "x" : "y"} = ${formatDecimal(pin)}`);
  // If a pin lies outside the printed graph, the line is also given by the points where it crosses the frame.
  const describeEdgeCrossings = ({ line, pins, upright }: typeof startThread) => {
    const [min, max] = upright ? [graph.frame[0], graph.frame[2]] : [graph.frame[1], graph.frame[3]];
    if (pins.every((pin) => min <= +pin && +pin <= max)) return "";
    const [from, to] = clipFrame(graph.frame, parseCoefficients(line), 1).endpoints.map((endpoint) =>
      endpoint.map((coordinate) => formatDecimal(coordinate.toFixed(2))).join("; ")
    );
    return to ? t("kit.edges", { from, to }) : t("kit.off-sheet");
  };
  const zoneNames = { positive: getLabelName(graph, 1, "zone"), negative: getLabelName(graph, -1, "zone") };
  return (
    <main class="printable-kit">
      <div class="page-heading">
        <h1>{t("kit.prompt")}</h1>
        <button type="button" class="primary" onClick={() => print()}>{t("kit.print")}</button>
      </div>
      <ScrollArea className="printed-pages" label={t("kit.title")}>
        <PrintedPage title={t("kit.cards")} note={t("kit.cards-note")}>
          <ol class="printable-cards">
            {graph.cards.map((card, index) => (
              <li key={index}>
                <span class="muted">{index + 1}</span>
                <CardView graph={graph} card={card} />
              </li>
            ))}
            {heldOutCards.map((card, index) => (
              <li key={`aside ${index}`}>
                <span class="muted">{t("kit.aside")}</span>
                <CardView
                  graph={graph}
                  card={{
                    ...card,
                    name: t("kit.unseen", { number: index + 1 }),
                    stock: false,
                    label: undefined,
                  }}
                />
              </li>
            ))}
          </ol>
        </PrintedPage>
        <PrintedPage
          title={t("kit.graph")}
          note={t("kit.graph-note", {
            line: formatEquation(startThread.line),
            pins: formatPins(startThread).map((pin, index) =>
              t("kit.pin", { at: `${startThread.upright ? "y" : "x"} = ${index}`, value: pin })
            ).join("; "),
            edges: describeEdgeCrossings(startThread),
            ...zoneNames,
          })}
        >
          <div class="graph-panel">
            <GraphView graph={graph} thread={null} />
          </div>
        </PrintedPage>
        {pageIndices.map((pageIndex) => (
          <PrintedPage key={pageIndex} title={t("kit.worksheet")}>
            {rounds.slice(pageIndex * WORKSHEETS_PER_PAGE, (pageIndex + 1) * WORKSHEETS_PER_PAGE).map((
              _,
              index,
            ) => (
              <PrintableWorksheet
                key={index}
                roundNumber={pageIndex * WORKSHEETS_PER_PAGE + index + 1}
                rate={rate}
              />
            ))}
          </PrintedPage>
        ))}
        <PrintedPage
          title={t("kit.key")}
          note={[
            t(planned ? "kit.key-planned" : "kit.key-random"),
            budget && t("setup.budget-summary", { count: budget }),
            !isSeparated && t("kit.key-unfinished"),
          ].filter(Boolean).join(" ")}
        >
          <div class="graph-panel start">
            <GraphView graph={graph} thread={startThread} />
          </div>
          <table class="data-table answer-key">
            <thead>
              <tr>
                <th>{t("ledger.round")}</th>
                <th>{t("ledger.card")}</th>
                <th class="numeric">{t("cell.score")}</th>
                <th>{t("answers.zone")}</th>
                {COEFFICIENT_NAMES.map((cell) => <th key={cell} class="numeric">{t(`cell.${cell}`)}</th>)}
                <th class="numeric">{t("kit.pins")}</th>
              </tr>
            </thead>
            <tbody>
              {rounds.map(({ card, exact }, index) => (
                <tr key={index}>
                  <td>{index + 1}</td>
                  <td>
                    {t("kit.card", { number: card + 1, name: getCardName(graph.cards[card]) })}{" "}
                    <LabelTag graph={graph} label={graph.cards[card].label} />
                  </td>
                  <td class="numeric">
                    <FormattedNumber
                      value={exact.score}
                      columnValues={rounds.map((round) => round.exact.score)}
                    />
                  </td>
                  <td>{t(`verdict.${exact.verdict}.short`)}</td>
                  {exact.thread.line.map((value, column) => (
                    <td key={column} class="numeric">
                      {exact.verdict === "wrong" && (
                        <FormattedNumber
                          value={value}
                          columnValues={rounds.map((round) => round.exact.thread.line[column])}
                        />
                      )}
                    </td>
                  ))}
                  <td class="numeric">
                    {exact.verdict === "wrong" && (
                      <>
                        {formatPins(exact.thread).join("; ")}
                        <p class="muted">{describeEdgeCrossings(exact.thread)}</p>
                      </>
                    )}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          <ol class="prediction-key">
            {heldOutCards.map((card, index) => (
              <li key={index}>
                {t(isComplete ? "kit.prediction" : "kit.prediction-label", {
                  name: getCardName(card),
                  label: getLabelName(graph, card.label),
                  call: getLabelName(graph, calls[index]),
                })}
              </li>
            ))}
          </ol>
          <p class="muted">{t("credit")}</p>
        </PrintedPage>
      </ScrollArea>
    </main>
  );
}
