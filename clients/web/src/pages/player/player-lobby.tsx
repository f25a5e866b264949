// What a team or the oracle sees while no run is in progress.

import type { ComponentChildren } from "preact";
import { GraphView } from "../../graph/graph-view.tsx";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { LazyActivity } from "../../ui/lazy-activity.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";

/** Shows `headline`, `children` and the bag, or the practice round once the player has opened it. */
export function PlayerLobby({ headline, children }: { headline: string; children: ComponentChildren }) {
  const { view } = useSession();
  const { code } = useSection("room");
  const { graph, thread } = useSection("bag");
  const [isPractising, setPractising] = useDraft("practising", code, false);
  if (isPractising) {
    return (
      <LazyActivity
        render={({ PracticeRound }) => <PracticeRound onLeave={() => setPractising(() => false)} />}
      />
    );
  }
  return (
    <>
      <div class="lobby-header">
        <span class="seat-badge" aria-hidden="true">
          {getSection(view, "seat").team ?? <Icon shape="scales" />}
        </span>
        <PageHeading text={headline} />
      </div>
      <div class="columns">
        <div class="stack">
          {children}
          <Button variant="primary" onPress={() => setPractising(() => true)}>{t("practice.begin")}</Button>
        </div>
        {graph.cards.length > 0 && (
          <div class="graph-panel">
            <GraphView graph={graph} thread={thread} />
          </div>
        )}
      </div>
    </>
  );
}
