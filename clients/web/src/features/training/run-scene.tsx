// The projector's scene for a single run.

import { getSection, type Run } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { FitToContainer } from "../../ui/fit-to-container.tsx";
import { buildAnswerRows } from "./answer-table.tsx";
import { DrawnCard } from "./drawn-card.tsx";
import { RoundAnswers } from "./round-answers.tsx";
import { RunGraph } from "./run-graph.tsx";
import { RunTotals } from "./run-totals.tsx";
import { Podium } from "./scoreboard.tsx";
import { SealStatus } from "./seal-status.tsx";

export function RunScene({ run }: { run: Run }) {
  const { stage } = run.round;
  const { view } = useSession();
  const hasPodium = stage.type === "finished" && getSection(view, "scoreboard").leaders.length > 0;
  // A run finishes with its last ruling, so the last round's histogram can only be shown beside the podium.
  const hasHistogram = stage.type === "finished" && stage.comparison !== null &&
    buildAnswerRows(stage.comparison).some(({ barFraction }) => barFraction);
  return (
    <div class="scene run-scene">
      <RunGraph run={run} />
      <div class="stack">
        <DrawnCard run={run} />
        <FitToContainer>
          {stage.type === "finished" && !(hasPodium && hasHistogram) && <RunTotals round={run.round} />}
          {hasPodium && <Podium />}
          {stage.type === "working"
            ? <SealStatus run={run} />
            : (!hasPodium || hasHistogram) && <RoundAnswers round={run.round} />}
        </FitToContainer>
      </div>
    </div>
  );
}
