// A player's light trace screen: calculate one correction, then view and optionally share its trace.
import { useLayoutEffect, useState } from "preact/hooks";
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatList } from "../../i18n/format.ts";
import { parseNumber } from "../../i18n/number-text.ts";
import { t } from "../../i18n/translate.ts";
import type { Cell, ShowLight } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Form } from "../../ui/form.tsx";
import { KeypadProvider } from "../../ui/number-field.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { CorrectionTable } from "../training/calculation-steps.tsx";
import { EXAMPLE_TRACE, LightTraceImage, type TracePoints } from "./light-trace-image.tsx";
import { usePointerRecording } from "./use-pointer-recording.ts";

type TaskDraft = { cells?: Partial<Record<Cell, string>>; points?: TracePoints };

export function LightTracePlayerScreen() {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const seat = useSection("seat");
  const lightTask = useSection("light-task");
  const draftScope = `${room.code}/${seat.seat}/${lightTask.answer}`;
  const [{ cells, points }, setDraft] = useDraft<TaskDraft>("light", draftScope, {});
  const { status } = useSection("own-light");
  const handleStart = () => setDraft(() => ({ cells: {} }));
  useLayoutEffect(() => scrollTo(0, 0), [!cells]);
  if (cells) return <CorrectionTask draftScope={draftScope} cells={cells} updateDraft={setDraft} />;

  const handleShare = () => dispatchCommand({ type: "show-light", points: points as ShowLight["points"] });
  return (
    <>
      <PageHeading
        text={t(status !== "private" ? `light.${status}` : points ? "light.private" : "light.begin")}
      />
      <div class="columns">
        {(points || status === "private") && (
          <div class={points ? "own-light-trace" : "own-light-trace example"}>
            <LightTraceImage
              points={points ?? EXAMPLE_TRACE}
              label={t(points ? "light.yours" : "light.example")}
            />
          </div>
        )}
        <div class="stack">
          {!points && <p>{t("light.about")}</p>}
          {status === "shown"
            ? (
              <Button key="withdraw" onPress={() => dispatchCommand({ type: "withdraw-light" })}>
                {t("light.withdraw")}
              </Button>
            )
            : points
            ? (
              <div class="row space-between">
                {status === "private" && (
                  <Button variant="primary" onPress={handleShare}>{t("light.show")}</Button>
                )}
                <Button variant="quiet" onPress={handleStart}>{t("light.again")}</Button>
              </div>
            )
            : <Button key="begin" variant="primary" onPress={handleStart}>{t("light.start")}</Button>}
          <p class="muted">{t(points || status === "shown" ? "light.if-shown" : "light.records")}</p>
          {points && <p class="muted">{t("light.key")}</p>}
        </div>
      </div>
    </>
  );
}

type TaskProps = {
  draftScope: string;
  cells: NonNullable<TaskDraft["cells"]>;
  updateDraft: (change: (draft: TaskDraft) => TaskDraft) => void;
};

function CorrectionTask({ draftScope, cells, updateDraft }: TaskProps) {
  const bag = useSection("bag");
  const { line, card, rate, answer, most_points: maxPointCount } = useSection("light-task");
  const finishRecording = usePointerRecording(draftScope);
  const [wrongCells, setWrongCells] = useState<string[]>([]);
  const readCell = (cell: Cell) => cell === "d" ? String(card.label) : cells[cell] ?? "";
  const writeCell = (cell: Cell, text: string) =>
    updateDraft((draft) => ({ cells: { ...draft.cells, [cell]: text } }));
  const finishTask = () => updateDraft(() => ({ points: finishRecording(maxPointCount) }));

  function handleSubmit() {
    const slips = COEFFICIENT_NAMES.filter((cell, index) =>
      parseNumber(readCell(cell)) !== Number(answer[index])
    );
    if (slips.length) setWrongCells(slips);
    else finishTask();
  }

  return (
    <>
      <PageHeading text={t("light.work")} />
      <KeypadProvider>
        <div class="columns">
          <Form className="panel stack" onSubmit={handleSubmit}>
            <p class="recording-indicator">{t("light.recording")}</p>
            <CorrectionTable
              graph={bag.graph}
              {...{ line, card, rate, readCell, writeCell }}
            />
            <p role="status">
              {wrongCells.length > 0 && <mark>{t("light.wrong", { cells: formatList(wrongCells) })}</mark>}
            </p>
            <div class="row space-between">
              <button type="submit" class="primary">{t("light.finish")}</button>
              {wrongCells.length > 0 && (
                <Button variant="quiet" onPress={finishTask}>{t("light.anyway")}</Button>
              )}
            </div>
          </Form>
        </div>
      </KeypadProvider>
    </>
  );
}
