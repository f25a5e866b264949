// The host's roster: the teams, their members and the oracle.
import type { ComponentChildren } from "preact";
import { t } from "../../i18n/translate.ts";
import { getSection, listRuns } from "../../net/sections.ts";
import type { Member } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Checkbox } from "../../ui/checkbox.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { ConfirmButton } from "../../ui/confirm-prompt.tsx";
import { Select } from "../../ui/select.tsx";
import { useRerenderInterval } from "../../ui/use-rerender-interval.ts";
import { listPlayers } from "./members.ts";
import { PlayerName } from "./player-name.tsx";
import { SeatEditor } from "./seat-editor.tsx";

// The server's timestamp of a team's last write can be up to 20 s early, so this is a minute plus 20 s.
const INACTIVITY_THRESHOLD_SECONDS = 80;
const BOT_SLIP_RATE = 0.25;

export function RosterPanel({ children }: { children: ComponentChildren }) {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const roster = useSection("roster");
  const players = listPlayers(roster);
  const offlineCount = players.filter(({ online }) => !online).length;
  const emptyTeamCount = roster.teams.filter(({ members }) => !members.length).length;
  return (
    <section class="stack panel roster-panel">
      {children}
      <h2>
        {t("people.title", { count: players.length })}{" "}
        {offlineCount > 0 && <span class="muted">{t("people.away", { count: offlineCount })}</span>}
      </h2>
      <ul class={roster.teams.length > 6 ? "height-limited" : undefined}>
        {roster.teams.map(({ team, bot, members }) => (
          <li key={team} class="team">
            <div class="row space-between">
              <h3>
                {t(bot ? "team.bot" : "team.name", { team })} <InactivityWarning team={team} />
              </h3>
              {roster.teams.length > 2 && (
                <ConfirmButton
                  label={t("people.remove-team")}
                  question={t("people.remove-team-question", { team })}
                  onPress={() => dispatchCommand({ type: "remove-team", team })}
                />
              )}
            </div>
            {!members.length && <p class="muted">{t("people.nobody")}</p>}
            {!bot && <MemberList members={members} team={team} />}
          </li>
        ))}
      </ul>
      <div class="row add-team-buttons">
        <Button variant="quiet" onPress={() => dispatchCommand({ type: "add-team" })}>
          {t("people.add-team")}
        </Button>
        <Button
          variant="quiet"
          onPress={() => dispatchCommand({ type: "add-team", slip_rate: BOT_SLIP_RATE })}
        >
          {t("people.add-bots")}
        </Button>
      </div>
      {(offlineCount > 0 || emptyTeamCount > 0 && roster.teams.length > 2) && (
        <ConfirmButton
          label={t("people.remove-absent")}
          question={t("people.remove-absent-question")}
          onPress={() => dispatchCommand({ type: "remove-absent" })}
        />
      )}
      <Select<number | null>
        label={t("oracle.title")}
        value={roster.oracle?.seat ?? null}
        options={[
          [null, t("people.automatic")],
          ...players.map(({ seat, name }): [number, string] => [seat, name]),
        ]}
        onSelect={(seat) => dispatchCommand({ type: "appoint-oracle", seat })}
      />
      {roster.oracle && <MemberList members={[roster.oracle]} team={null} />}
      <Checkbox
        label={t("people.lock")}
        checked={room.locked}
        onToggle={() => dispatchCommand({ type: "lock", locked: !room.locked })}
      />
    </section>
  );
}

function MemberList({ members, team }: { members: Member[]; team: number | null }) {
  return (
    <div class="row members">
      {members.map((member) => (
        <CollapsibleSection key={member.seat} title={<PlayerName member={member} />}>
          <SeatEditor member={member} team={team} />
        </CollapsibleSection>
      ))}
    </div>
  );
}

/**
 * Warns if the reveal is waiting for `team` and the team has not written for
 * `INACTIVITY_THRESHOLD_SECONDS`.
 */
function InactivityWarning({ team }: { team: number }) {
  const { connection, view } = useSession();
  const isAwaited = listRuns(view).some((run) =>
    getSection(run, "progress").waiting.some((worksheetId) => Math.abs(worksheetId) === team)
  );
  useRerenderInterval(isAwaited, 2000);
  const inactiveSinceMs = isAwaited &&
    getSection(view, "quiet").since.find(([inactiveTeam]) => inactiveTeam === team)?.[1];
  const inactiveSeconds = typeof inactiveSinceMs === "number"
    ? ((getSection(view, "room").paused_at ?? connection.getWorkshopTime()) - inactiveSinceMs) / 1000
    : 0;
  return inactiveSeconds > INACTIVITY_THRESHOLD_SECONDS
    ? <mark class="inactive-warning">{t("people.stuck", { count: Math.floor(inactiveSeconds / 60) })}</mark>
    : null;
}
