// What the oracle sees while no run is in progress.

import { t } from "../../i18n/translate.ts";
import { Instructions } from "../../ui/instructions.tsx";
import { PlayerLobby } from "./player-lobby.tsx";

export function OracleLobby() {
  return (
    <PlayerLobby headline={t("oracle.lobby")}>
      <Instructions
        steps={[
          ["envelope", t("oracle.how.wait")],
          ["scales", t("oracle.how.compare")],
          ["graph", t("oracle.how.rule")],
        ]}
      />
    </PlayerLobby>
  );
}
