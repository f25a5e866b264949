// The control that erases a player's stored light trace.

import { t } from "../../i18n/translate.ts";
import { useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";

/** Lets a player erase their light trace after the room has left that activity. */
export function LightTraceWithdrawal() {
  const { dispatchCommand } = useSession();
  return (
    <p class="row space-between">
      <span class="muted">{t("light.stored")}</span>
      <Button onPress={() => dispatchCommand({ type: "withdraw-light" })}>{t("light.withdraw")}</Button>
    </p>
  );
}
