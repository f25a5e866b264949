// A match's test: every team's line on one graph, and a table of their accuracy.
import { GraphView } from "../../graph/graph-view.tsx";
import { formatDecimal, formatPercent } from "../../i18n/format.ts";
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { MatchTestResults, TeamTestResult } from "../../protocol.gen.ts";
import { useSession } from "../../state/session.tsx";
import { CardSlots } from "../../ui/card-slots.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { Meter } from "../../ui/meter.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { TestObject } from "../../ui/test-object.tsx";
import { Podium } from "../training/scoreboard.tsx";

const LABELS = [1, -1] as const;
// A short table leaves space above it. The projector truncates a long table so that it stays legible.
const [MAX_SHORT_TABLE_ROWS, MAX_PROJECTOR_ROWS] = [4, 12];

type Props = { trial: MatchTestResults; isOver: boolean };

export function MatchTest({ trial, isOver }: Props) {
  const { graph, entrants, piece } = trial;
  const card = isOver ? undefined : graph.cards[graph.cards.length - 1];
  const teamLines = entrants.map(({ team, thread }) => ({ name: `${team}`, line: thread.line }));
  const hasFewTeams = entrants.length <= MAX_SHORT_TABLE_ROWS;
  return (
    <div class="scene columns match-test" data-over={isOver} data-few={hasFewTeams}>
      <div class="stack">
        {isOver && !hasFewTeams && <Podium />}
        <div class="graph-panel">
          <GraphView
            graph={graph}
            thread={null}
            teamLines={teamLines}
            markedIndices={card ? [graph.cards.length - 1] : []}
          />
        </div>
      </div>
      <div class="stack">
        {!isOver && <CardSlots filledCount={graph.cards.length} capacity={trial.count} />}
        {card && (
          <TestObject
            key={graph.cards.length}
            piece={piece}
            graph={graph}
            card={card}
            isLarge={hasFewTeams}
          />
        )}
        <FitToContainer maxScale={1.25}>
          {isOver && hasFewTeams && <Podium />}
          <AccuracyTable trial={trial} isOver={isOver} />
          {isOver && (
            <p class="muted">
              {t(
                entrants.some(({ time_cost }) => time_cost) ? "match.costs-stopped" : "match.costs",
              )}
            </p>
          )}
        </FitToContainer>
      </div>
    </div>
  );
}

const countCorrect = ({ right }: TeamTestResult) => right[0] + right[1];

/** Ranks the teams by correct predictions. Once `isOver`, it also shows the accuracy lost to each cause. */
function AccuracyTable({ trial: { graph, entrants, count }, isOver }: Props) {
  const ownTeam = useSession().view.seat?.team;
  const latestCard = isOver ? undefined : graph.cards[graph.cards.length - 1];
  const cardCountsByLabel = LABELS.map((label) => graph.cards.filter((card) => card.label === label).length);
  const hasTimeCost = entrants.some(({ time_cost }) => time_cost);
  const costColumns = ([["data", "data_cost"], ["time", "time_cost"], ["slips", "slip_cost"]] as const)
    .filter(([name]) => isOver && (name !== "time" || hasTimeCost));
  const renderCostCells = (teams: TeamTestResult[]) =>
    costColumns.map(([name, field]) => (
      <td key={name} class="cost">
        {formatDecimal(`${teams.reduce((sum, team) => sum + team[field]!, 0)}`)}
      </td>
    ));
  return (
    <ScrollArea label={t("match.table")} className="answer-table accuracy">
      <table>
        <thead>
          <tr>
            <td />
            <td class="accuracy-bar" />
            {latestCard && <th scope="col">{t("match.says")}</th>}
            {isOver && <th scope="col">{t("match.accuracy")}</th>}
            {LABELS.map((label) => <th key={label} scope="col">{getLabelName(graph, label, "zone")}</th>)}
            {costColumns.map(([name]) => (
              <th key={name} scope="col" class="cost">
                <span>{t(`match.${name}`)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...entrants].sort((a, b) => countCorrect(b) - countCorrect(a)).map((teamResult, index) => {
            const { team, call: predictedLabel, right } = teamResult;
            const PredictionTag = predictedLabel === latestCard?.label ? "span" : "mark";
            return (
              <tr
                key={team}
                class={index < MAX_PROJECTOR_ROWS ? undefined : "overflow-row"}
                aria-current={team === ownTeam}
              >
                <th scope="row">{t("team.name", { team })}</th>
                <td class="accuracy-bar">
                  <Meter fraction={countCorrect(teamResult) / count} />
                </td>
                {latestCard && (
                  <td>
                    <PredictionTag>
                      <ResultMark isCorrect={predictedLabel === latestCard.label} />
                      {getLabelName(graph, predictedLabel!)}
                    </PredictionTag>
                  </td>
                )}
                {isOver && (
                  <td>
                    <b>{formatPercent(100 * countCorrect(teamResult) / count)}</b>
                  </td>
                )}
                {right.map((correctCount, labelIndex) => (
                  <td key={labelIndex}>
                    {cardCountsByLabel[labelIndex] ? `${correctCount}/${cardCountsByLabel[labelIndex]}` : "–"}
                  </td>
                ))}
                {renderCostCells([teamResult])}
              </tr>
            );
          })}
        </tbody>
        {isOver && (
          <tfoot>
            <tr>
              <th scope="row">{t("match.all")}</th>
              <td class="accuracy-bar" />
              <td colSpan={3} />
              {renderCostCells(entrants)}
            </tr>
          </tfoot>
        )}
      </table>
      {entrants.length > MAX_PROJECTOR_ROWS && (
        <p class="muted overflow-note">{t("match.more", { count: entrants.length - MAX_PROJECTOR_ROWS })}</p>
      )}
    </ScrollArea>
  );
}
