// The form in which the oracle or the host rules on a revealed round.
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type Run } from "../../net/sections.ts";
import type { Comparison, LineText } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { Field } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider, NumberField } from "../../ui/number-field.tsx";
import { useConfirmableCommand } from "../../ui/use-confirmable-command.tsx";
import { type AnswerRow, AnswerTable, buildAnswerRows } from "./answer-table.tsx";
import { PinSlipsNote, SentBackNote } from "./round-answers.tsx";
import { describeSlips, SlipDiagnosis } from "./slip-diagnosis.tsx";

export function RulingForm({ run, comparison }: { run: Run; comparison: Comparison }) {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const roundKey = { run: run.round.run, round: run.round.round };
  const [customLine, setCustomLine] = useDraft<LineText>(
    `ruling-${roundKey.run}`,
    `${room.code}/${roundKey.round}`,
    ["", "", ""],
  );
  const { sendConfirmable, confirmPrompt } = useConfirmableCommand();
  const { exact, slips, diagnoses, pin_slips } = getSection(run, "case");

  const submitRuling = (line: LineText) =>
    sendConfirmable({ type: "rule", ...roundKey, line }, {
      confirmLabel: t("case.confirm"),
      question: t("case.inexact", {
        a: formatDecimal(line[0]),
        b: formatDecimal(line[1]),
        c: formatDecimal(line[2]),
      }),
    });

  const rows = buildAnswerRows(comparison).map((row, index): AnswerRow => ({
    ...row,
    ...exact && { markedCells: slips[index], variant: slips[index].length ? "wrong" : "right" },
    action: (
      <Button
        variant="quiet"
        label={t("case.accept-from", { who: row.label })}
        onPress={() => submitRuling(row.line)}
      >
        {t("case.accept")}
      </Button>
    ),
    note: diagnoses[index] && (
      <CollapsibleSection
        title={describeSlips(diagnoses[index])}
        open={index === diagnoses.findIndex(Boolean)}
      >
        <SlipDiagnosis diagnosis={diagnoses[index]} />
      </CollapsibleSection>
    ),
  }));
  if (exact) {
    rows.unshift({
      label: t("answers.exact"),
      verdict: exact.verdict,
      line: exact.thread.line,
      variant: "exact",
    });
  }
  return (
    <KeypadProvider>
      <div class="stack ruling-form">
        {confirmPrompt || (
          <div class="row ruling-actions">
            {exact && (
              <Button
                variant="primary"
                onPress={() => dispatchCommand({ type: "rule", ...roundKey })}
              >
                {t("case.take-exact")}
              </Button>
            )}
            <Button onPress={() => dispatchCommand({ type: "redo", ...roundKey })}>{t("case.redo")}</Button>
          </div>
        )}
        <AnswerTable rows={rows} omittedCount={comparison.others} />
        <p class="muted">
          {exact ? t("case.score", { score: formatDecimal(exact.score) }) : t("case.blind")}
        </p>
        {run.round.sent_back && <SentBackNote />}
        <PinSlipsNote teams={pin_slips} />
        <CollapsibleSection title={t("case.own")} open={customLine.some(Boolean) || undefined}>
          <Form className="row fields" onSubmit={() => submitRuling(customLine)}>
            {COEFFICIENT_NAMES.map((cell, index) => (
              <Field key={cell} label={cell}>
                <NumberField
                  id={`ruling-${roundKey.run}-${cell}`}
                  value={customLine[index]}
                  onTextChange={(text) =>
                    setCustomLine((line) => Object.assign([...line], { [index]: text }) as LineText)}
                />
              </Field>
            ))}
            <button type="submit">{t("case.rule")}</button>
          </Form>
        </CollapsibleSection>
      </div>
    </KeypadProvider>
  );
}
