// The oracle's screen.
import { t } from "../../i18n/translate.ts";
import { listRuns } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { ActivityOutlet } from "./player-activities.tsx";
import { PlayerLayout } from "./player-layout.tsx";

export function OracleScreen() {
  const { view } = useSession();
  const runs = listRuns(view);
  return (
    <PlayerLayout roleName={t("oracle.title")} run={runs.length === 1 ? runs[0] : undefined}>
      <ActivityOutlet />
    </PlayerLayout>
  );
}
