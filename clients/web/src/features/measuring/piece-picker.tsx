// The grid from which a player picks a showroom piece to measure.
import { useMemo } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { useRequiredField } from "../../state/section-field.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { PieceImage } from "../../ui/piece-image.tsx";

/**
 * The states are named after their `piece.*` catalogue keys: "wanted" needs a second team's measurement,
 * "fresh" is unmeasured, "taken" was measured by other teams, and "ours" by this player's team.
 */
const SORT_ORDER_BY_STATE = { wanted: 0, fresh: 1, taken: 2, ours: 3 };
const CLASS_BY_STATE = {
  wanted: "needs-second-team",
  fresh: "fresh",
  taken: "taken",
  ours: "measured-by-team",
};

export function PiecePicker() {
  const { dispatchCommand } = useSession();
  const { pieces, objects, measuring } = useSection("survey");
  const { seat } = useSection("seat");
  const team = useRequiredField("seat", "team");
  // The order is rotated by seat, so that players do not all pick the first piece.
  const pieceNumbers = Array.from({ length: pieces }, (_, index) => (index + 7 * (seat - 1)) % pieces + 1);
  const entries = pieceNumbers.map((piece) => {
    const surveyedObject = objects.find((candidate) => candidate.piece === piece);
    const needsSecondTeam = measuring.twice && surveyedObject?.status === "waiting" &&
      surveyedObject.teams.length === 1;
    const state: keyof typeof SORT_ORDER_BY_STATE = !surveyedObject
      ? "fresh"
      : surveyedObject.teams.includes(team)
      ? "ours"
      : needsSecondTeam
      ? "wanted"
      : "taken";
    return { piece, state, isSettled: surveyedObject?.status === "settled" };
  });
  // The order is computed once, so that pieces do not move while the player is choosing.
  const sortedPieces = useMemo(
    () =>
      [...entries].sort((a, b) => SORT_ORDER_BY_STATE[a.state] - SORT_ORDER_BY_STATE[b.state]).map((
        { piece },
      ) => piece),
    [],
  );
  return (
    <ul class="piece-grid">
      {sortedPieces.map((piece) => {
        const { state, isSettled } = entries.find((candidate) => candidate.piece === piece)!;
        return (
          <li key={piece}>
            <button
              type="button"
              class={CLASS_BY_STATE[state]}
              disabled={isSettled}
              onClick={() => dispatchCommand({ type: "pick", piece })}
            >
              <PieceImage piece={piece} />
              {t("piece.number", { piece })}
              {state !== "fresh" && <small>{t(`piece.${state}`)}</small>}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
