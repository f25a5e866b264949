// Several runs side by side.
import type { Run } from "../../net/sections.ts";
import { RunGraph } from "./run-graph.tsx";
import { getRunHeadline } from "./run-headline.ts";
import { RunName } from "./run-name.tsx";

export function RunGrid({ runs }: { runs: Run[] }) {
  // The projector's area is twice as wide as it is high, and a graph is slightly wider than it is high.
  const rowCount = Math.max(1, Math.round(Math.sqrt(runs.length / 1.8)));
  return (
    <div
      class="run-grid"
      data-small={rowCount > 1}
      style={{ "--columns": Math.ceil(runs.length / rowCount), "--rows": rowCount }}
    >
      {runs.map((run) => (
        <section key={run.round.run}>
          <RunName run={run} />
          <p>{getRunHeadline(run, run.board.paired ? "paired.watched" : "wall.working")}</p>
          <RunGraph run={run} />
        </section>
      ))}
    </div>
  );
}
