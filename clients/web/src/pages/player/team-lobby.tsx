// What a team sees while it is not in a run.

import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";
import { Instructions } from "../../ui/instructions.tsx";
import { PlayerLobby } from "./player-lobby.tsx";

export function TeamLobby() {
  const { team } = useSection("team").team;
  return (
    <PlayerLobby headline={t("team.lobby", { team })}>
      <Instructions
        steps={[
          ["bag", t("how.draw")],
          ["graph", t("how.judge")],
          ["sum", t("how.correct")],
          ["envelope", t("how.seal")],
        ]}
      />
    </PlayerLobby>
  );
}
