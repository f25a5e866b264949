// The shared worksheet's cells, overlaid with local edits until the server acknowledges them.
import { useEffect, useRef } from "preact/hooks";
import { getSection } from "../../net/sections.ts";
import type { Cell, Command, Refusal, SheetView } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";

type Cells = SheetView["cells"];

export function useWorksheetCells(worksheetKey: { run: number; round: number; team: number | null }) {
  const { connection, view, showRefusal } = useSession();
  const room = useSection("room");
  const assignments = useSection("deal");
  const draftScope = [room.code, worksheetKey.team, assignments.half, worksheetKey.run, worksheetKey.round]
    .join("/");
  const [pendingCells, setPendingCells] = useDraft<Cells>("sheet", draftScope, {});
  const latestWrites = useRef<Partial<Record<Cell, Command>>>({}).current;

  /** Write `text` to `cell`, and return whether the server accepted it. */
  async function writeCell(cell: Cell, text: string): Promise<boolean> {
    const command = latestWrites[cell] = { type: "write", ...worksheetKey, cell, text } as const;
    setPendingCells((cells) => ({ ...cells, [cell]: text }));
    let refusal: Refusal | undefined;
    // A resent write that is refused as "old-request" may or may not have been applied. The view shows which.
    do {
      const reply = await connection.sendCommand(command, `${draftScope}/${cell}`);
      refusal = reply.type === "refused" ? reply.refusal : undefined;
      const isObsolete = latestWrites[cell] !== command ||
        (connection.view.sheet?.cells[cell] ?? "") === text;
      if (refusal?.code === "old-request" && isObsolete) refusal = undefined;
    } while (refusal?.code === "old-request");
    // A write that arrives after the reveal is refused as "out-of-turn", which needs no notice.
    if (refusal && refusal.code !== "out-of-turn") showRefusal(refusal);
    if (refusal?.code !== "storage-failed") {
      setPendingCells((cells) => cells[cell] === text ? { ...cells, [cell]: undefined } : cells);
    }
    return !refusal;
  }

  /**
   * Resends the edits left pending by a closed tab or a failed write, and returns whether all were
   * accepted.
   */
  async function flushCells(): Promise<boolean> {
    const writes = Object.entries(pendingCells).map(([cell, text]) =>
      text === undefined || writeCell(cell as Cell, text)
    );
    return (await Promise.all(writes)).every(Boolean);
  }

  useEffect(() => void flushCells(), [draftScope]);
  return {
    readCell: (cell: Cell) => pendingCells[cell] ?? getSection(view, "sheet").cells[cell] ?? "",
    writeCell,
    flushCells,
  };
}
