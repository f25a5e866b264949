// The oracle's screen while there is at least one run.

import { listRuns } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { OracleRunPanel } from "./oracle-run-panel.tsx";

export function TrainingOracleScreen() {
  const runs = listRuns(useSession().view);
  return (
    <>{runs.map((run) => <OracleRunPanel key={run.round.run} run={run} workingMessageKey="oracle.wait" />)}</>
  );
}
