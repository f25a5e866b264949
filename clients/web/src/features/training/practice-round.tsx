// A guided round on the published example. The server checks each step before the next is shown.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatEquation } from "../../i18n/equation.ts";
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Cell, SheetView } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CardView } from "../../ui/card-view.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import {
  CorrectionTable,
  DChoice,
  PinCalculations,
  VerdictChoice,
  type WorksheetProps,
  WorksheetStep,
} from "./calculation-steps.tsx";

const STEPS = [
  { name: "verdict", cells: ["verdict"], Body: VerdictChoice },
  { name: "d", cells: ["d"], Body: DChoice },
  { name: "correct", cells: ["a", "b", "c"], Body: CorrectionTable },
  { name: "pins", cells: ["pin0", "pin1"], Body: PinCalculations },
] as const;
type PracticeCell = typeof STEPS[number]["cells"][number];
const INITIAL_PROGRESS = { done: 0, cells: {} as SheetView["cells"] };

export function PracticeRound({ onLeave }: { onLeave: () => void }) {
  const { connection } = useSession();
  const room = useSection("room");
  const { graph, rate, before, after } = useSection("practice");
  const [card] = graph.cards;
  const [{ done: completedStepCount, cells }, setProgress] = useDraft(
    "practice",
    room.code,
    INITIAL_PROGRESS,
  );
  const [incorrectCell, setIncorrectCell] = useState<PracticeCell>();
  const step = STEPS[completedStepCount];
  const thread = step ? before : after;
  useLayoutEffect(() => void (step || scrollTo(0, 0)), [completedStepCount]);

  async function checkStep(cellValues: SheetView["cells"]) {
    for (const cell of step.cells) {
      if (
        (await connection.sendCommand({ type: "practise", cell, text: cellValues[cell] ?? "" })).type ===
          "refused"
      ) {
        return setIncorrectCell(cell);
      }
    }
    setIncorrectCell(undefined);
    setProgress((progress) => ({ ...progress, done: completedStepCount + 1 }));
  }

  function writeCell(cell: Cell, text: string) {
    setProgress((progress) => ({ ...progress, cells: { ...progress.cells, [cell]: text } }));
    if (step.cells.length === 1) checkStep({ [cell]: text });
  }

  const worksheetProps: WorksheetProps = {
    graph,
    line: before.line,
    rate,
    card,
    writeCell,
    readCell: (cell: Cell) => cells[cell] ?? "",
  };
  const handleLeave = () => (step || setProgress(() => INITIAL_PROGRESS), onLeave());
  return (
    <>
      <PageHeading
        text={step
          ? t("practice.prompt", { number: completedStepCount + 1, count: STEPS.length })
          : t("practice.over")}
      />
      <div class="columns practice">
        <div class="stack sticky">
          <CardView graph={graph} card={card} />
          <figure class="graph-panel">
            <GraphView
              graph={graph}
              thread={thread}
              previousLines={step ? [] : [before.line]}
              markedIndices={[0]}
            />
            <figcaption class="equation">{formatEquation(thread.line)}</figcaption>
          </figure>
        </div>
        <KeypadProvider key={completedStepCount}>
          <div class="stack">
            {step
              ? (
                <Form className="panel worksheet" onSubmit={() => checkStep(cells)}>
                  <WorksheetStep
                    stepNumber={completedStepCount + 1}
                    title={t(`sheet.${step.name}`, { zone: getLabelName(graph, card.label, "zone") })}
                  >
                    <p>{t(`practice.${step.name}`)}</p>
                    <step.Body {...worksheetProps} />
                    <div role="status">
                      {incorrectCell && <CellHint key={incorrectCell} cell={incorrectCell} />}
                    </div>
                    {step.cells.length > 1 && (
                      <button type="submit" class="primary">{t("practice.check")}</button>
                    )}
                  </WorksheetStep>
                </Form>
              )
              : <p class="panel">{t("practice.moral")}</p>}
            <Button variant={step ? "quiet" : "primary"} onPress={handleLeave}>{t("practice.leave")}</Button>
          </div>
        </KeypadProvider>
      </div>
    </>
  );
}

function CellHint({ cell }: { cell: PracticeCell }) {
  const hintRef = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => hintRef.current!.scrollIntoView({ block: "nearest" }), []);
  return <p class="callout" ref={hintRef}>{t(`practice.hint.${cell}`)}</p>;
}
