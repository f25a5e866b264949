// A countdown on the workshop's clock.

import { t } from "../i18n/translate.ts";
import type { MessageKey } from "../locales/keys.ts";
import { useSection, useSession } from "../state/session.tsx";
import { useRerenderInterval } from "./use-rerender-interval.ts";

/** Counts down to the workshop time `endsAt`, in the `{time}` placeholder of `messageKey`. */
export function CountdownTimer({ endsAt, messageKey }: { endsAt: number; messageKey: MessageKey }) {
  const { connection } = useSession();
  const room = useSection("room");
  useRerenderInterval(true);
  const remainingSeconds = Math.max(
    0,
    Math.ceil((endsAt - (room.paused_at ?? connection.getWorkshopTime())) / 1000),
  );
  const time = `${Math.floor(remainingSeconds / 60)}:${`${remainingSeconds % 60}`.padStart(2, "0")}`;
  // The digits are an element of their own, or a browser would translate the sentence again each second.
  const [prefix, suffix] = t(messageKey, { time: "\n" }).split("\n");
  return (
    <span class="countdown" role="timer">
      {prefix}
      <span translate={false}>{time}</span>
      {suffix}
    </span>
  );
}
