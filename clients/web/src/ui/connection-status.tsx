// Whether this device is connected, and whether all that it has sent is saved.
import { t } from "../i18n/translate.ts";
import { useSession } from "../state/session.tsx";

export function ConnectionStatus() {
  const { connection } = useSession();
  const state = !connection.isConnected ? "offline" : connection.hasPendingRequests ? "sending" : "saved";
  return (
    <span class="connection-status" data-state={state}>
      <span>{t(`link.${state}`)}</span>
    </span>
  );
}
