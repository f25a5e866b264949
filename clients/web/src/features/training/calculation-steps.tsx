// The steps of a worksheet. Each shows its formula with the round's numbers; players compute the results.
import type { ComponentChildren } from "preact";
import { COEFFICIENT_NAMES, formatOperand } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { describeDOption, getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Card, Cell, Graph, LineText } from "../../protocol.gen.ts";
import { CalculationRow } from "../../ui/calculation-row.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";

export type WorksheetProps = {
  graph: Graph;
  line: LineText;
  rate: string;
  card: Card;
  isLocked?: boolean;
  readCell: (cell: Cell) => string;
  writeCell: (cell: Cell, text: string) => void;
  /**
   * `onCellFocus` reports this device's focused cell, and `renderCursors` shows team-mates who are on a
   * cell.
   */
  onCellFocus?: (cell: Cell) => void;
  renderCursors?: (cell: Cell) => ComponentChildren;
};

function CellField(
  { cell, readCell, writeCell, isLocked, onCellFocus, renderCursors }: WorksheetProps & { cell: Cell },
) {
  return (
    <span class="cell">
      <NumberField
        id={`cell-${cell}`}
        label={t(`cell.${cell}`)}
        value={readCell(cell)}
        readOnly={isLocked}
        onTextChange={(text) => writeCell(cell, text)}
        onFocus={() => isLocked || onCellFocus?.(cell)}
      />
      {renderCursors?.(cell)}
    </span>
  );
}

export function VerdictChoice({ readCell, writeCell, isLocked }: WorksheetProps) {
  const options = (["own", "wrong"] as const).map((
    verdict,
  ): [string, string] => [verdict, t(`verdict.${verdict}`)]);
  return (
    <OptionGroup
      label={t("cell.verdict")}
      value={readCell("verdict")}
      options={options}
      disabled={isLocked}
      onSelect={(value) => writeCell("verdict", value)}
    />
  );
}

export function DChoice({ graph, readCell, writeCell, isLocked }: WorksheetProps) {
  const options = ([1, -1] as const).map((d): [string, string] => [`${d}`, describeDOption(graph, d)]);
  return (
    <OptionGroup
      label={t("cell.d")}
      value={readCell("d")}
      options={options}
      disabled={isLocked}
      onSelect={(value) => writeCell("d", value)}
    />
  );
}

type StepProps = {
  stepNumber: number;
  title: string;
  assignments?: ComponentChildren;
  children: ComponentChildren;
};

/** Renders a numbered step. `assignments` shows which players the step is assigned to. */
export function WorksheetStep({ stepNumber, title, assignments, children }: StepProps) {
  return (
    <section class="step stack">
      <h2>
        <span class="numeral">{stepNumber}</span>
        {title}
      </h2>
      {assignments}
      {children}
    </section>
  );
}

export function ScoreCalculation(props: WorksheetProps) {
  const { graph, line, card } = props;
  const [a, b, c] = line;
  const getZoneName = (label: 1 | -1) => getLabelName(graph, label, "zone");
  return (
    <>
      <CalculationRow
        formula="a × x + b × y + c"
        expression={`${formatDecimal(a)} × ${formatOperand(card.x)} + ${formatOperand(b)} × ${
          formatOperand(card.y)
        } + ${formatOperand(c)}`}
      >
        <CellField {...props} cell="score" />
      </CalculationRow>
      <p class="muted">{t("sheet.score-means", { positive: getZoneName(1), negative: getZoneName(-1) })}</p>
    </>
  );
}

// The maximum number of operand characters that fit in one row on a phone, beside the input field.
const MAX_INLINE_CHARACTERS = 12;

export function CorrectionTable(props: WorksheetProps) {
  const { line, rate, card, readCell } = props;
  const inputs = [card.x, card.y, "1"];
  const getMaxLength = (values: string[]) =>
    Math.max(...values.map((value) => value.replace("-", "").length));
  const characterCount = getMaxLength(line) + getMaxLength(inputs) + rate.length;
  const d = ({ "1": "(+1)", "-1": "(−1)" } as Record<string, string>)[readCell("d")] ?? "D";
  return (
    <ScrollArea label={t("sheet.correct")}>
      <table class={characterCount > MAX_INLINE_CHARACTERS ? "correction-table long" : "correction-table"}>
        <thead>
          <tr>
            <td />
            <th>{t("sheet.old")}</th>
            <td />
            <th>{t("diagnosis.inputs")}</th>
            <td />
            <th>{t("sheet.rate")}</th>
            <td />
            <th>D</th>
            <td />
            <th>{t("sheet.new")}</th>
          </tr>
        </thead>
        <tbody>
          {COEFFICIENT_NAMES.map((cell, index) => (
            <tr key={cell}>
              <th scope="row">
                <var>{cell}</var>
              </th>
              <td>
                <FormattedNumber value={line[index]} columnValues={line} />
              </td>
              <td>+</td>
              <td>
                <FormattedNumber value={inputs[index]} columnValues={inputs} />
              </td>
              <td>×</td>
              <td>{formatDecimal(rate)}</td>
              <td>×</td>
              <td>{d}</td>
              <td>=</td>
              <td>
                <CellField {...props} cell={cell} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

/** The expressions use the coefficients that the team entered, so they do not reveal the exact answer. */
export function PinCalculations(props: WorksheetProps) {
  const { readCell } = props;
  const [a, b, c] = COEFFICIENT_NAMES.map((cell) =>
    readCell(cell).trim() ? formatOperand(readCell(cell).trim()) : cell
  );
  const isZero = (cell: Cell) => /^\D?[0.,]*0[0.,]*$/.test(readCell(cell).trim());
  if (isZero("a") && isZero("b")) return <p>{t("sheet.no-pins")}</p>;
  const calculations = isZero("b")
    ? [["y = 0", "x = −c ÷ a", `−${c} ÷ ${a}`], ["y = 1", "x = −(b + c) ÷ a", `−(${b} + ${c}) ÷ ${a}`]]
    : [["x = 0", "y = −c ÷ b", `−${c} ÷ ${b}`], ["x = 1", "y = −(a + c) ÷ b", `−(${a} + ${c}) ÷ ${b}`]];
  return (
    <>
      {calculations.map(([position, formula, expression], index) => (
        <CalculationRow
          key={index}
          formula={t("sheet.pin-at", { at: position, rule: formula })}
          expression={expression}
        >
          <CellField {...props} cell={index ? "pin1" : "pin0"} />
        </CalculationRow>
      ))}
      <p class="muted">{t("sheet.pin-precision")}</p>
    </>
  );
}
