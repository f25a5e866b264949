// Shows which teams have sealed. Nothing else about a worksheet is visible outside its team.
import { formatTally } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Run } from "../../net/sections.ts";
import { getWorksheetName } from "./worksheet-name.ts";

const MAX_NAMED_TEAMS = 12;

export function SealStatus({ run: { board, tally: { tally }, progress } }: { run: Run }) {
  const teams = progress ? [...progress.sealed, ...progress.waiting].sort((a, b) => a - b) : [];
  // Roles that receive `progress` for every team get an exact count; the others get the server's tally.
  const sealTally = progress
    ? { done: progress.sealed.length, waiting: progress.waiting.length, per_cent: false }
    : tally;
  return (
    <div class="seal-status">
      {teams.length > MAX_NAMED_TEAMS && (
        <div class="seal-grid" aria-hidden="true">
          {teams.map((team, index) => <i key={team} data-sealed={index < sealTally.done} />)}
        </div>
      )}
      {teams.length > 0 && teams.length <= MAX_NAMED_TEAMS && (
        <ul>
          {teams.map((team) => {
            const state = progress?.sealed.includes(team) ? "sealed" : "working";
            return (
              <li key={team} class={state}>
                <b>{getWorksheetName([team], 1, board.paired)}</b>
                <span>{t(`envelope.${state}`)}</span>
              </li>
            );
          })}
        </ul>
      )}
      <p class="muted" aria-live="polite">{formatTally(sealTally, board.paired ? "halves" : "sealed")}</p>
    </div>
  );
}
