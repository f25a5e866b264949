// Replays a workshop as the projector showed it. The replay is fetched once, and seeking is local.
import { decode } from "@msgpack/msgpack";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { localStore } from "../../browser/storage.ts";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import { buildAuthorizedRequest } from "../../net/authorization.ts";
import { applySection, EMPTY_VIEW, getSection, type View } from "../../net/sections.ts";
import type { Moment } from "../../protocol.gen.ts";
import { ReplaySessionProvider } from "../../state/session.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { ProjectorLayout } from "../projector/projector-layout.tsx";

/** The projector's view at `timeMs`. `isKeyframe` marks the start of an activity, a round or a prediction. */
type Snapshot = { timeMs: number; isKeyframe: boolean; view: View };

const SNAPSHOT_INTERVAL_MS = 1800;

function buildSnapshots(moments: Moment[]): Snapshot[] {
  let view = EMPTY_VIEW;
  return moments.map(({ at, opens, reset, sections }) => {
    view = sections.reduce(applySection, reset ? EMPTY_VIEW : view);
    // A snapshot's clock is frozen, so a running machine playback would never finish. Show its last step.
    const isPlaying = typeof view.playback?.since === "number";
    const displayedView = isPlaying
      ? applySection(view, { type: "playback", step: Infinity, since: null })
      : view;
    return { timeMs: at, isKeyframe: opens, view: displayedView };
  });
}

/** Return the replay of workshop `code`, or the key of an error message. */
async function fetchSnapshots(code: string): Promise<Snapshot[] | MessageKey> {
  const response = await fetch(
    `replays/${code}`,
    buildAuthorizedRequest(localStore.get<string>(`host:${code}`)),
  );
  if (response.ok) return buildSnapshots(decode(await response.arrayBuffer()) as Moment[]);
  if (response.status >= 500) return "take.failed";
  return response.status === 404 && code ? "refusal.unknown-workshop" : "host.no-link";
}

export function ReplayPage({ code }: { code: string }) {
  const [snapshots, setSnapshots] = useState<Snapshot[] | MessageKey>("replay.loading");
  useEffect(() => void fetchSnapshots(code).then(setSnapshots, () => setSnapshots("take.failed")), [code]);
  if (typeof snapshots !== "string") return <ReplayPlayer code={code} snapshots={snapshots} />;
  return (
    <CenteredLayout>
      <h1>{t(snapshots)}</h1>
      {snapshots !== "replay.loading" && <a class="button" href="host">{t("host.all")}</a>}
    </CenteredLayout>
  );
}

function ReplayPlayer({ code, snapshots }: { code: string; snapshots: Snapshot[] }) {
  const [index, setIndex] = useState(0);
  const [isPlayRequested, setPlayRequested] = useState(false);
  const lastIndex = snapshots.length - 1;
  const isPlaying = isPlayRequested && index < lastIndex;

  function seekTo(getTargetIndex: (fromIndex: number) => number) {
    setPlayRequested(false);
    setIndex((fromIndex) => Math.max(0, Math.min(lastIndex, getTargetIndex(fromIndex))));
  }
  const seekToKeyframe = (direction: number) =>
    seekTo((fromIndex) => {
      let targetIndex = fromIndex + direction;
      while (snapshots[targetIndex]?.isKeyframe === false) targetIndex += direction;
      return targetIndex;
    });
  function togglePlayback() {
    if (index === lastIndex) setIndex(0);
    setPlayRequested(!isPlaying);
  }

  useEffect(() => {
    const timer = isPlaying ? setTimeout(() => setIndex(index + 1), SNAPSHOT_INTERVAL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isPlaying, index]);
  useLayoutEffect(() => {
    const actionByKey: Partial<Record<string, () => void>> = {
      ArrowLeft: () => seekTo((fromIndex) => fromIndex - 1),
      ArrowRight: () => seekTo((fromIndex) => fromIndex + 1),
      ArrowUp: () => seekToKeyframe(-1),
      ArrowDown: () => seekToKeyframe(1),
      PageUp: () => seekToKeyframe(-1),
      PageDown: () => seekToKeyframe(1),
      Home: () => seekTo(() => 0),
      End: () => seekTo(() => lastIndex),
    };
    function handleKeyDown(event: KeyboardEvent) {
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      const isOnControl = (event.target as Element).matches("button, a");
      const action = event.key === " " && !isOnControl ? togglePlayback : actionByKey[event.key];
      if (action) event.preventDefault();
      action?.();
    }
    addEventListener("keydown", handleKeyDown);
    return () => removeEventListener("keydown", handleKeyDown);
  });

  const { timeMs, view } = snapshots[index];
  const minutes = t("agenda.minutes", { count: Math.floor((timeMs - snapshots[0].timeMs) / 60_000) });
  const positionLabel = `${t(`activity.${getSection(view, "room").activity}`)} · ${minutes}`;
  return (
    <div class="replay">
      <ReplaySessionProvider view={view} workshopTime={timeMs}>
        <ProjectorLayout />
      </ReplaySessionProvider>
      <nav class="replay-controls" aria-label={t("replay.title")}>
        <button type="button" aria-label={t("replay.previous")} onClick={() => seekToKeyframe(-1)}>‹</button>
        <button type="button" class="primary" onClick={togglePlayback}>
          {t(isPlaying ? "replay.hold" : "replay.play")}
        </button>
        <button type="button" aria-label={t("replay.next")} onClick={() => seekToKeyframe(1)}>›</button>
        <input
          type="range"
          list="activities"
          max={lastIndex}
          value={index}
          aria-label={t("replay.place")}
          aria-valuetext={positionLabel}
          onInput={({ currentTarget: { valueAsNumber } }) => seekTo(() => valueAsNumber)}
        />
        <datalist id="activities">
          {snapshots.map((snapshot, snapshotIndex) =>
            getSection(snapshot.view, "room").activity !==
              snapshots[snapshotIndex - 1]?.view.room?.activity && (
              <option key={snapshotIndex} value={snapshotIndex} />
            )
          )}
        </datalist>
        <span class="replay-position">{positionLabel}</span>
        <a href={`host?code=${code}`}>{t("replay.back")}</a>
      </nav>
    </div>
  );
}
