// The frame of the projector's screen, around the current activity's scene.

import { HostAnnouncement } from "../../features/room/host-announcement.tsx";
import { JoinInstructions } from "../../features/room/join-instructions.tsx";
import { RoundCountdown } from "../../features/training/round-countdown.tsx";
import { Leaderboard } from "../../features/training/scoreboard.tsx";
import { t } from "../../i18n/translate.ts";
import { listRuns } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { LobbyScene } from "./lobby-scene.tsx";
import { selectScene } from "./projector-activities.tsx";

export function ProjectorLayout() {
  const { view } = useSession();
  const room = useSection("room");
  const runs = room.activity === "train" ? listRuns(view) : [];
  const [singleRun] = runs.length === 1 ? runs : [];
  const { headline, content } = selectScene(view);
  if (!content) return <LobbyScene headline={headline} />;
  return (
    <main class="projector-layout">
      <header>
        <div>
          <p class="header-info">
            <bdi>{room.title || t("product")}</bdi>
            {singleRun && singleRun.round.stage.type !== "finished" && (
              <b>{t("round.number", { number: singleRun.round.number })}</b>
            )}
            {singleRun && <RoundCountdown round={singleRun.round} />}
          </p>
          <PageHeading text={headline} />
        </div>
        <JoinInstructions />
      </header>
      <HostAnnouncement />
      {content}
      {runs.some(({ round }) => round.stage.type !== "finished") && <Leaderboard />}
    </main>
  );
}
