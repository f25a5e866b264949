// A team's shared worksheet.
import { useState } from "preact/hooks";
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type Run } from "../../net/sections.ts";
import type { Card, Cell } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import {
  CorrectionTable,
  DChoice,
  PinCalculations,
  ScoreCalculation,
  VerdictChoice,
  type WorksheetProps,
  WorksheetStep,
} from "./calculation-steps.tsx";
import { CellAssignments, CellCursors } from "./cell-assignments.tsx";
import { SealStatus } from "./seal-status.tsx";
import { useWorksheetCells } from "./use-worksheet-cells.ts";

type Props = { run: Run; card: Card; isCloseCall: boolean; canWrite: boolean };

export function Worksheet({ run, card, isCloseCall, canWrite }: Props) {
  const { connection, view, dispatchCommand } = useSession();
  const seat = useSection("seat");
  const worksheetKey = { run: run.round.run, round: run.round.round, team: seat.team };
  const { readCell, writeCell, flushCells } = useWorksheetCells(worksheetKey);
  const [isSealing, setSealing] = useState(false);
  const { sealed } = useSection("sheet");
  const isDisabled = !canWrite || getSection(view, "room").paused_at !== null;
  const { graph, rate } = run.board;
  const worksheetProps: WorksheetProps = {
    graph,
    line: run.round.thread.line,
    rate,
    card,
    readCell,
    writeCell,
    onCellFocus: (cell: Cell) =>
      void (getSection(view, "deal").seats.length > 1 &&
        connection.sendCommand({ type: "point", ...worksheetKey, cell }, "point")),
    renderCursors: (cell: Cell) => <CellCursors cell={cell} />,
    isLocked: isDisabled || sealed || isSealing,
  };

  async function sealWorksheet() {
    setSealing(true);
    const isSealed = await flushCells() && await dispatchCommand({ type: "seal", ...worksheetKey });
    setSealing(false);
    // If sealing failed, focus the first empty coefficient, which may be outside the viewport.
    const emptyCell = COEFFICIENT_NAMES.find((cell) => !readCell(cell).trim());
    if (!isSealed && emptyCell) setTimeout(() => document.getElementById(`cell-${emptyCell}`)?.focus());
  }

  return (
    <KeypadProvider>
      <div class="panel worksheet">
        <WorksheetStep
          stepNumber={1}
          title={t("sheet.verdict", { zone: getLabelName(graph, card.label, "zone") })}
          assignments={<CellAssignments parts={["zone"]} />}
        >
          <VerdictChoice {...worksheetProps} />
          <CollapsibleSection title={t("sheet.score")} open={isCloseCall || readCell("score") !== ""}>
            <ScoreCalculation {...worksheetProps} />
          </CollapsibleSection>
        </WorksheetStep>
        {readCell("verdict") === "own" && <p class="step">{t("sheet.stays")}</p>}
        {readCell("verdict") === "wrong" && (
          <>
            <WorksheetStep stepNumber={2} title={t("sheet.d")}>
              <DChoice {...worksheetProps} />
            </WorksheetStep>
            <WorksheetStep
              stepNumber={3}
              title={t("sheet.correct")}
              assignments={<CellAssignments parts={["a", "b", "c"]} />}
            >
              <CorrectionTable {...worksheetProps} />
            </WorksheetStep>
            <WorksheetStep
              stepNumber={4}
              title={t("sheet.pins")}
              assignments={<CellAssignments parts={["pins"]} />}
            >
              <PinCalculations {...worksheetProps} />
            </WorksheetStep>
          </>
        )}
        <div class="step stack">
          {!sealed && <CellAssignments parts={["check"]} />}
          {sealed
            ? (
              <div class="row space-between">
                <b class="status-stamp">{t("sheet.sealed")}</b>
                <Button
                  key="unseal"
                  disabled={isDisabled}
                  onPress={() => dispatchCommand({ type: "unseal", ...worksheetKey })}
                >
                  {t("sheet.unseal")}
                </Button>
              </div>
            )
            : (
              <Button
                key="seal"
                variant="primary"
                disabled={isDisabled || !readCell("verdict")}
                onPress={sealWorksheet}
              >
                {t(isSealing ? "sheet.sealing" : "sheet.seal")}
              </Button>
            )}
          <SealStatus run={run} />
        </div>
      </div>
    </KeypadProvider>
  );
}
