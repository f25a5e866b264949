// The scoreboard during a game, and the podium after it.
import { formatList, truncateText } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { TeamScore } from "../../protocol.gen.ts";
import { useSection } from "../../state/session.tsx";

const MAX_LEADERBOARD_ENTRIES = 6;
const PODIUM_STEP_COUNT = 3;

/** Return the team's name, truncated to `maxWidth` characters before the bot suffix is added. */
function formatName({ team, name, bot }: TeamScore, maxWidth = 80): string {
  const shortName = truncateText(name || t("team.name", { team }), maxWidth);
  return bot ? t("score.bot", { name: shortName }) : shortName;
}

/** Entries keep their DOM order and are positioned by a CSS transform, so that a change of rank is animated. */
export function Leaderboard() {
  const leaders = useSection("scoreboard").leaders.slice(0, MAX_LEADERBOARD_ENTRIES);
  if (!leaders.length) return null;
  return (
    <ul class="leaderboard" aria-label={t("score.title")} style={{ "--count": leaders.length }}>
      {[...leaders].sort((a, b) => a.team - b.team).map((standing) => (
        <li key={standing.team} style={{ "--rank-index": leaders.indexOf(standing) }}>
          <span class="numeral">{standing.rank}</span>
          <bdi>{formatName(standing)}</bdi>
          <b>{standing.points}</b>
          <span key={standing.points} class={standing.gained ? "points-gained" : "muted"}>
            {standing.gained === null ? t("score.missed") : `+${standing.gained}`}
            {standing.gained !== null && standing.streak > 1 &&
              ` · ${t("score.streak", { count: standing.streak })}`}
          </span>
        </li>
      ))}
    </ul>
  );
}

export function Podium() {
  const { leaders, overall, games } = useSection("scoreboard");
  if (!leaders.length) return null;
  const podiumStandings = leaders.filter(({ rank }) => rank <= PODIUM_STEP_COUNT);
  // If there are more teams than podium steps, tied teams share a step.
  const steps = podiumStandings.length > PODIUM_STEP_COUNT
    ? [...new Set(podiumStandings.map(({ rank }) => rank))].map((rank) =>
      podiumStandings.filter((standing) => standing.rank === rank)
    )
    : podiumStandings.map((standing) => [standing]);
  return (
    <div class="stack results">
      <ol class="podium" aria-label={t("score.title")}>
        {steps.map(([standing, ...tiedStandings]) => (
          <li key={standing.team} data-rank={standing.rank}>
            <bdi class={tiedStandings.length ? "tied" : standing.bot ? "bot" : undefined}>
              {formatList(
                [standing, ...tiedStandings].map((entry) =>
                  formatName(entry, tiedStandings.length ? 14 : 80)
                ),
              )}
            </bdi>
            <div>
              <b>{standing.rank}</b>
              {t("score.points", { count: standing.points })}
            </div>
          </li>
        ))}
      </ol>
      <OtherStandings
        title={t("score.then")}
        entries={leaders.slice(podiumStandings.length)}
        field="points"
      />
      <OtherStandings
        title={t("score.overall", { count: games })}
        entries={overall.slice(0, MAX_LEADERBOARD_ENTRIES)}
        field="total"
      />
    </div>
  );
}

function OtherStandings(
  { title, entries, field }: { title: string; entries: TeamScore[]; field: "points" | "total" },
) {
  if (!entries.length) return null;
  return (
    <p class={`other-standings ${field}`}>
      <b>{title}</b>
      {entries.map((standing) => (
        <span key={standing.team}>
          <span class="numeral">{standing.rank}</span> <bdi>{formatName(standing)}</bdi>{" "}
          <b>{standing[field]}</b>
        </span>
      ))}
    </p>
  );
}
