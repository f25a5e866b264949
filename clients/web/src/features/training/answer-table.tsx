// The table that compares answers, with differing or incorrect cells marked.
import { type ComponentChildren, Fragment } from "preact";
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { t } from "../../i18n/translate.ts";
import type { Cell, Comparison, LineText, Verdict } from "../../protocol.gen.ts";
import { DifferenceMark } from "../../ui/difference-mark.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";
import { ResultMark } from "../../ui/result-mark.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";
import { getWorksheetName } from "./worksheet-name.ts";

export type AnswerRow = {
  label: string;
  verdict?: Verdict;
  line: LineText;
  markedCells?: Cell[];
  variant?: "exact" | "right" | "wrong";
  /** The length of the row's histogram bar, from 0 to 1. */
  barFraction?: number;
  action?: ComponentChildren;
  /** Content shown below the row, spanning all columns. */
  note?: ComponentChildren;
};

const MIN_HISTOGRAM_ANSWERS = 13;

/**
 * Build a row for each group of equal answers. From `MIN_HISTOGRAM_ANSWERS` answers, counts and bars
 * replace names.
 */
export function buildAnswerRows({ groups, differing, others }: Comparison, isPaired = false): AnswerRow[] {
  const isHistogram = groups.reduce((sum, { count }) => sum + count, others) >= MIN_HISTOGRAM_ANSWERS;
  return groups.map(({ teams, count, verdict, line }) => ({
    label: isHistogram ? t("answers.count", { count }) : getWorksheetName(teams, count, isPaired),
    barFraction: isHistogram ? count / groups[0].count : undefined,
    verdict,
    line,
    markedCells: differing,
  }));
}

export function AnswerTable({ rows, omittedCount = 0 }: { rows: AnswerRow[]; omittedCount?: number }) {
  if (!rows.length) return null;
  return (
    <ScrollArea className="answer-table" label={t("answers.title")}>
      <table>
        <thead>
          <tr>
            <td />
            <th>{t("answers.zone")}</th>
            {COEFFICIENT_NAMES.map((cell) => (
              <th key={cell}>
                <var>{cell}</var>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ label, verdict, line, markedCells = [], variant, barFraction, action, note }, row) => {
            const renderMarkedCell = (cell: Cell, content: ComponentChildren) => (
              <DifferenceMark isMarked={markedCells.includes(cell)}>{content}</DifferenceMark>
            );
            return (
              <Fragment key={row}>
                <tr class={variant} style={{ "--row": row }}>
                  <th
                    scope="row"
                    class={barFraction ? "histogram" : undefined}
                    style={{ "--bar-fraction": barFraction }}
                  >
                    {(variant === "right" || variant === "wrong") && (
                      <ResultMark isCorrect={variant === "right"} />
                    )}
                    {label}
                    {action}
                  </th>
                  <td class="verdict">
                    {verdict && renderMarkedCell("verdict", t(`verdict.${verdict}.short`))}
                  </td>
                  {COEFFICIENT_NAMES.map((cell, index) => (
                    <td key={cell}>
                      {renderMarkedCell(
                        cell,
                        <FormattedNumber
                          value={line[index]}
                          columnValues={rows.map((row) => row.line[index])}
                        />,
                      )}
                    </td>
                  ))}
                </tr>
                {note && (
                  <tr class="note" style={{ "--row": row }}>
                    <td colSpan={5}>{note}</td>
                  </tr>
                )}
              </Fragment>
            );
          })}
        </tbody>
      </table>
      {omittedCount > 0 && <p class="muted">{t("answers.others", { count: omittedCount })}</p>}
    </ScrollArea>
  );
}
