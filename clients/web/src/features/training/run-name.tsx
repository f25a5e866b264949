// The label that tells simultaneous runs apart.

import { formatTeams } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import { listRuns, type Run } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";

/** Renders the run's teams and round number, if the run is paired or there are several runs. */
export function RunName({ run }: { run: Run }) {
  const { view } = useSession();
  const roster = useSection("roster");
  const teams = roster.teams.filter((team) => team.run === run.round.run).map(({ team }) => team);
  if (listRuns(view).length < 2 && !run.board.paired) return null;
  return (
    <p class="run-name">
      {formatTeams(teams.slice(0, 6), teams.length)} · {t("round.number", { number: run.round.number })}
    </p>
  );
}
