import { formatTally } from "../i18n/names.ts";
import type { Tally } from "../protocol.gen.ts";
import { Meter } from "./meter.tsx";

/**
 * Shows how many players have answered. Changes are not announced, because in a large room they would crowd
 * out every other announcement.
 */
export function Turnout({ tally, kind }: { tally: Tally; kind: "guessed" | "voted" }) {
  return (
    <div class="turnout">
      <Meter fraction={tally.done / (tally.done + tally.waiting)} />
      <p class="muted">{formatTally(tally, kind)}</p>
    </div>
  );
}
