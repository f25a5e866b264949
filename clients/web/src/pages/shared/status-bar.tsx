// The bar that stays at the top of the host's or a seated player's screen during scrolling.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { revealFocusedField } from "../../a11y/focus.ts";
import { HostAnnouncement } from "../../features/room/host-announcement.tsx";
import { getDeadline, RoundCountdown } from "../../features/training/round-countdown.tsx";
import { t } from "../../i18n/translate.ts";
import type { Run } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { ConnectionStatus } from "../../ui/connection-status.tsx";
import { CountdownTimer } from "../../ui/countdown-timer.tsx";
import { ScrollArea } from "../../ui/scroll-area.tsx";

/** Publish the position of `bar` as CSS properties, for the styles that must keep clear of it. */
function trackBarPosition(bar: HTMLElement): () => void {
  const { style } = document.documentElement;
  const viewport = visualViewport;
  const observer = new ResizeObserver(() => {
    style.setProperty("--status-height", `${bar.offsetHeight}px`);
    revealFocusedField();
  });
  // A device's keyboard pans the visual viewport, and sticky elements do not follow. A pinch zoom is left
  // alone.
  const updateTop = () =>
    style.setProperty("--status-top", `${viewport!.scale > 1.01 ? 0 : viewport!.offsetTop}px`);
  observer.observe(bar);
  if (viewport) viewport.onscroll = viewport.onresize = updateTop;
  return () => {
    observer.disconnect();
    if (viewport) viewport.onscroll = viewport.onresize = null;
    for (const name of ["--status-height", "--status-top"]) style.removeProperty(name);
  };
}

/** Shows `children`, the connection's state, a pause, the host's message and the first deadline of `runs`. */
export function StatusBar({ runs, children }: { runs: Run[]; children: ComponentChildren }) {
  const room = useSection("room");
  const { purse: earnings } = useSession().view;
  const barRef = useRef<HTMLElement>(null);
  useLayoutEffect(() => trackBarPosition(barRef.current!), []);
  const [timedRound] = runs.map(({ round }) => round).filter((round) => getDeadline(round) !== null)
    .sort((a, b) => getDeadline(a)! - getDeadline(b)!);
  const task = room.activity === "piecework" && earnings?.task;
  return (
    <header class="status-bar" ref={barRef}>
      <div class="header-bar">
        {children}
        <ConnectionStatus />
      </div>
      <div class="row space-between">
        {timedRound && <RoundCountdown round={timedRound} />}
        {task && <CountdownTimer endsAt={task.until} messageKey="countdown.task" />}
        {room.paused_at !== null && <strong class="paused">{t("status.paused")}</strong>}
      </div>
      <ScrollArea label={t("chat.host")} className="status-message">
        <HostAnnouncement />
      </ScrollArea>
    </header>
  );
}
