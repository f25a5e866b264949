// The projector's lobby: the title, the join instructions and the players who have joined.
import { HostAnnouncement } from "../../features/room/host-announcement.tsx";
import { JoinInstructions } from "../../features/room/join-instructions.tsx";
import { PlayerNameList } from "../../features/room/player-name.tsx";
import { GraphView } from "../../graph/graph-view.tsx";
import { estimateTextWidth } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { Logo } from "../../ui/logo.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";

const MAX_LISTED_TEAMS = 12;
const MAX_TEAMS_WITH_PICTURE = 6;
const LONG_TITLE_WIDTH = 24;

export function LobbyScene({ headline }: { headline: string }) {
  const { isReplay } = useSession();
  const room = useSection("room");
  const bag = useSection("bag");

  const title = room.title || t("product");
  const { teams } = useSection("roster");
  const isCrowded = teams.length > MAX_TEAMS_WITH_PICTURE && teams.length <= MAX_LISTED_TEAMS &&
    teams.some(({ members }) => members.length);
  const picture = bag.graph.cards.length ? <GraphView graph={bag.graph} thread={bag.thread} /> : <Logo />;
  return (
    <main class="projector-layout lobby">
      <div class="lobby-main stack">
        <header>
          <p class={estimateTextWidth(title) > LONG_TITLE_WIDTH ? "wordmark long" : "wordmark"} dir="auto">
            {title}
          </p>
          <p class="tagline">{room.title ? t("product") : t("join.prompt")}</p>
        </header>
        <HostAnnouncement />
        {isCrowded
          ? (
            <FitToContainer>
              <ArrivalList />
            </FitToContainer>
          )
          : (
            <>
              {picture}
              <ArrivalList />
            </>
          )}
      </div>
      {/* Nobody can join a replay. */}
      {!isReplay && (
        <div class="join-panel panel">
          <PageHeading text={headline} />
          <JoinInstructions />
        </div>
      )}
      <p class="muted credit">{t("credit")}</p>
    </main>
  );
}

function ArrivalList() {
  const { teams, oracle } = useSection("roster");
  const playerCount = teams.reduce((sum, team) => sum + team.members.length, 0);
  const columnCount = teams.length > 6 || teams.length === 4 ? 4 : Math.min(3, teams.length);
  const maxNameCount = teams.length > 4 ? 4 : 6;
  return (
    <>
      {teams.length > MAX_LISTED_TEAMS
        ? <p class="player-count">{t("wall.crowd", { count: playerCount, teams: teams.length })}</p>
        : (
          <ul class="arrival-list" data-many={teams.length > 4} style={{ "--columns": columnCount }}>
            {teams.map(({ team, bot, members }) => (
              <li key={team}>
                <h2>{t(bot ? "team.bot" : "team.name", { team })}</h2>
                {!bot && <PlayerNameList members={members} maxCount={maxNameCount} />}
              </li>
            ))}
          </ul>
        )}
      {oracle && (
        <p class="oracle-name">
          <b>{t("oracle.title")}</b> <bdi>{oracle.name}</bdi>
        </p>
      )}
    </>
  );
}
