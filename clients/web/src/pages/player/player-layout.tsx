// The layout that the team's and the oracle's screens share.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { listRuns, type Run } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { LazyActivity } from "../../ui/lazy-activity.tsx";
import { Preferences } from "../../ui/preferences.tsx";
import { StatusBar } from "../shared/status-bar.tsx";

export function PlayerLayout(
  { roleName, run, children }: { roleName: string; run?: Run; children: ComponentChildren },
) {
  const { view } = useSession();
  const room = useSection("room");
  const seat = useSection("seat");
  const { score } = view;
  const { ballot } = useSection("ballot");
  // In a match each team has its own timer, and the oracle has none.
  const hasOwnTimer = room.activity === "train" || room.activity === "match" && seat.team !== null;
  useLayoutEffect(() => scrollTo(0, 0), [room.activity, ballot?.id]);
  return (
    <main class="player-layout">
      <StatusBar runs={hasOwnTimer ? listRuns(view) : []}>
        <b>{roleName}</b>
        <bdi class="own-name">{seat.name}</bdi>
        {score?.standing && (
          <span class="own-score">
            {t("score.own", { rank: score.standing.rank, points: score.standing.points })}
          </span>
        )}
        {run && run.round.stage.type !== "finished" && (
          <span>{t("round.number", { number: run.round.number })}</span>
        )}
      </StatusBar>
      {ballot?.question === "label"
        ? <LazyActivity render={({ VotingScreen }) => <VotingScreen ballot={ballot} />} />
        : children}
      {view["own-light"]?.status === "shown" && room.activity !== "chronocyclegraph" && (
        <LazyActivity isSecondary render={({ LightTraceWithdrawal }) => <LightTraceWithdrawal />} />
      )}
      <CollapsibleSection title={t("seat.title")}>
        <LazyActivity isSecondary render={({ OwnSeatForm }) => <OwnSeatForm />} />
      </CollapsibleSection>
      <Preferences />
    </main>
  );
}
