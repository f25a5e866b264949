// The countdown to the end of a round's current stage.

import type { RoundView } from "../../protocol.gen.ts";
import { CountdownTimer } from "../../ui/countdown-timer.tsx";

/** Return the workshop time at which the stage of a round ends, or null if it has no timer. */
export function getDeadline({ stage }: RoundView): number | null {
  return "ends_at" in stage ? stage.ends_at : null;
}

export function RoundCountdown({ round: { stage } }: { round: RoundView }) {
  if (!("ends_at" in stage) || stage.ends_at === null) return null;
  return <CountdownTimer endsAt={stage.ends_at} messageKey={`countdown.${stage.type}`} />;
}
