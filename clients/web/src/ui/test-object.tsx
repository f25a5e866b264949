// An object that a line is asked to classify: its drawing, if it has one, and its card.
import type { ComponentProps } from "preact";
import { useAnnouncement } from "../a11y/live-region.ts";
import { CardView } from "./card-view.tsx";
import { describePiece, PieceImage } from "./piece-image.tsx";

/** With `isLarge`, the drawing fills the remaining height on the projector. */
type Props = ComponentProps<typeof CardView> & { piece: number | null; isLarge: boolean };

export function TestObject({ piece, isLarge, ...cardProps }: Props) {
  useAnnouncement(cardProps.card.label === undefined && piece !== null && describePiece(piece));
  return (
    <div class="object-preview" data-large={isLarge}>
      {piece !== null && <PieceImage piece={piece} />}
      <CardView {...cardProps} />
    </div>
  );
}
