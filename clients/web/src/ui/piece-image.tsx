// A showroom piece, seen from the front.
import { t } from "../i18n/translate.ts";
import type { MessageKey } from "../locales/keys.ts";

/**
 * Return the alternative text of `piece`. It describes only the drawing, because the player must choose the
 * label.
 */
export function describePiece(piece: number): string {
  return t(`piece.about.${piece}` as MessageKey);
}

export function PieceImage({ piece }: { piece: number }) {
  return <img class="piece-image" src={`showroom/${piece}.svg`} alt={describePiece(piece)} loading="lazy" />;
}
