// Labels for the player assigned to each worksheet part, and for team-mates' cursors.
import { truncateText } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { Cell, WorksheetPart } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";

function getShortName(view: View, seat: number): string {
  return truncateText(
    getSection(view, "team").team.members.find((member) => member.seat === seat)?.name ?? "",
    12,
  );
}

/** Shows who is assigned to `parts`. Assignments are advisory: any player who may write can edit any cell. */
export function CellAssignments({ parts }: { parts: WorksheetPart[] }) {
  const { view } = useSession();
  const seatByPart = useSection("deal").parts;
  if (seatByPart[parts[0]] === undefined) return null;
  return (
    <p class="cell-assignments">
      {parts.map((part) => {
        const isOwnPart = seatByPart[part] === getSection(view, "seat").seat;
        return (
          <span key={part} class={isOwnPart ? "own-part" : undefined}>
            {t(`part.${part}`)} <bdi>{isOwnPart ? t("part.you") : getShortName(view, seatByPart[part]!)}</bdi>
          </span>
        );
      })}
    </p>
  );
}

export function CellCursors({ cell }: { cell: Cell }) {
  const { view } = useSession();
  const worksheet = useSection("sheet");
  const cursors = worksheet.hands.filter(([seat, focusedCell]) =>
    focusedCell === cell && seat !== getSection(view, "seat").seat &&
    getSection(view, "deal").seats.includes(seat)
  );
  return cursors.length && !worksheet.sealed
    ? <bdi class="cell-cursor">{getShortName(view, cursors[0][0])}{cursors.length > 1 && "…"}</bdi>
    : null;
}
