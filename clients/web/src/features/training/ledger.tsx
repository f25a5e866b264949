// The table of a run's latest rounds.

import { formatEquation } from "../../i18n/equation.ts";
import { getCardName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type Run } from "../../net/sections.ts";
import { LabelTag } from "../../ui/card-view.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";

export function Ledger({ run }: { run: Run }) {
  return (
    <ScrollArea label={t("ledger.title")}>
      <table class="data-table">
        <thead>
          <tr>
            {(["round", "card", "outcome", "by", "line"] as const).map((column) => (
              <th key={column}>{t(`ledger.${column}`)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {getSection(run, "ledger").moves.map((
            { number, card, outcome, by, line, result, exact, sent_back },
          ) => (
            <tr key={number}>
              <td>{number}</td>
              <td>
                <bdi>{getCardName(card)}</bdi> <LabelTag graph={run.board.graph} label={card.label} />
              </td>
              <td>
                {sent_back
                  ? t("ledger.sent-back", { outcome: t(`outcome.${outcome}.short`) })
                  : t(`outcome.${outcome}.short`)}
              </td>
              <td>{t(`ruler.${by}.short`)}</td>
              <td>
                {result.join() === line.join() ? t("ledger.unchanged") : formatEquation(result)}
                {exact && by !== "skipped" && result.join() !== exact.thread.line.join() && (
                  <p>
                    <mark>{t("ledger.exact", { line: formatEquation(exact.thread.line) })}</mark>
                  </p>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
