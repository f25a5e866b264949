// A team's round: the card, the graph, and then the worksheet or the answers.
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import { getSection, type Run, type View } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { LazyActivity } from "../../ui/lazy-activity.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { canDoJob } from "../room/members.ts";
import { DrawnCard } from "./drawn-card.tsx";
import { RunGraph } from "./run-graph.tsx";
import { getRunHeadline } from "./run-headline.ts";
import { Worksheet } from "./worksheet.tsx";

/** Return the key of this player's instruction during the "working" stage. */
function getInstructionKey(view: View, { board }: Run): MessageKey {
  const hasTwoHalves = board.paired && getSection(view, "team").team.members.length > 1;
  if (getSection(view, "sheet").sealed) return hasTwoHalves ? "paired.sealed" : "team.sealed";
  if (!canDoJob(view, "calculator")) return "team.watch";
  if (hasTwoHalves) return `paired.work-${getSection(view, "deal").half!}`;
  return getSection(view, "deal").seats.length > 1 ? "team.work" : "team.work-alone";
}

/** Shows the round to a player who joined during it, until it is revealed or the host admits them. */
export function AdmissionWaitScreen({ run }: { run: Run }) {
  return (
    <>
      <PageHeading text={t("team.waiting")} />
      <div class="columns">
        <div class="stack">
          <DrawnCard run={run} />
          <RunGraph run={run} />
        </div>
      </div>
    </>
  );
}

export function TrainingPlayerScreen({ run }: { run: Run }) {
  const { view } = useSession();
  const { round } = run;
  const { stage, last } = round;
  const { card } = useSection("task");
  const [zoomedRound, setZoomedRound] = useState<number>();
  const isZoomed = stage.type === "working" && zoomedRound === round.round;

  // Scroll to the top, so that the line's animation and each new card are visible.
  useLayoutEffect(() => scrollTo(0, 0), [round.round, stage.type]);

  return (
    <>
      <PageHeading text={getRunHeadline(run, getInstructionKey(view, run))} />
      <div class={stage.type === "revealed" ? "columns answers-first" : "columns"}>
        <div class="stack sticky">
          <DrawnCard run={run} card={card} />
          <RunGraph run={run} isZoomed={isZoomed}>
            {stage.type === "working" && (
              <button
                type="button"
                class={stage.close_call && !isZoomed ? "zoom primary" : "zoom"}
                onClick={() => setZoomedRound(isZoomed ? undefined : round.round)}
              >
                {t(isZoomed ? "graph.zoom-out" : stage.close_call ? "graph.close-call" : "graph.zoom-in")}
              </button>
            )}
          </RunGraph>
        </div>
        <div class="stack">
          {stage.type === "working" && (
            <Worksheet
              key={round.round}
              run={run}
              card={card!}
              isCloseCall={stage.close_call}
              canWrite={canDoJob(view, "calculator")}
            />
          )}
          {(stage.type !== "working" || last) && (
            <LazyActivity isSecondary render={({ RoundResults }) => <RoundResults run={run} />} />
          )}
        </div>
      </div>
    </>
  );
}
