// Keyboard navigation for a presenter's clicker. It never reveals a round, rules on one, or starts or closes
// anything, so a stray press loses no work.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IS_PROJECTOR_PAGE, localStore } from "../../browser/storage.ts";
import { getSection, type View } from "../../net/sections.ts";
import type { Command } from "../../protocol.gen.ts";
import type { Direction } from "../../state/agenda-rules.ts";
import { SessionProvider, useSession } from "../../state/session.tsx";
import {
  buildBeginCommand,
  findNextStep,
  getAgendaRules,
  getCurrentStepIndex,
  isStepComplete,
  listAvailableSteps,
} from "./agenda-steps.ts";

const DIRECTIONS: Partial<Record<string, Direction>> = {
  PageDown: 1,
  ArrowRight: 1,
  PageUp: -1,
  ArrowLeft: -1,
  // The host's page scrolls with these two. The projector's does not scroll.
  ...IS_PROJECTOR_PAGE ? { ArrowDown: 1, ArrowUp: -1 } : {},
};
/** Elements that use these keys themselves, or are waiting for an answer. */
const KEY_CONSUMERS =
  "input:not([type=checkbox]), textarea, select, [role=alertdialog], [role=group][tabindex]:focus";

/** Return the command that begins the adjacent step, if leaving the current one interrupts nobody. */
function findCommandBetweenSteps(view: View, direction: Direction): Command | undefined {
  const { blocksClickerExit, isPresentation } = getAgendaRules(getSection(view, "room").activity);
  const currentIndex = getCurrentStepIndex(view);
  if (currentIndex < 0 || blocksClickerExit) return;
  if (direction > 0) return isStepComplete(view) ? findNextStep(view, currentIndex)?.command : undefined;
  const previous = listAvailableSteps(view).filter(({ index }) => index < currentIndex).pop();
  if (!previous || !isPresentation || getAgendaRules(previous.activity).blocksClickerReturn) return;
  return buildBeginCommand(view, previous);
}

/** Call `onPress` for each clicker key. If it returns false, the key keeps its default action. */
function useClickerKeys(onPress: (direction: Direction) => boolean): void {
  useLayoutEffect(() => {
    function handleKey(event: KeyboardEvent) {
      const direction = DIRECTIONS[event.key];
      const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
      if (!direction || isModified || (event.target as Element).closest(KEY_CONSUMERS)) return;
      if (!event.repeat && onPress(direction)) event.preventDefault();
    }
    addEventListener("keydown", handleKey);
    return () => removeEventListener("keydown", handleKey);
  });
}

/**
 * Sends a command for each press, in a host's session. `initialDirection` is a press made before it was
 * ready.
 */
export function Clicker({ initialDirection }: { initialDirection?: Direction }) {
  const { connection, dispatchCommand } = useSession();
  const isSending = useRef(false);

  // Presses are not queued: after a stall, a burst of them would skip what the room has not seen.
  function handlePress(direction: Direction): boolean {
    const { view } = connection;
    if (isSending.current) return true;
    if (!connection.isConnected || getSection(view, "room").paused_at !== null) return false;
    const command = getAgendaRules(getSection(view, "room").activity).findClickerCommand?.(
      view,
      direction,
      connection.getWorkshopTime(),
    ) ??
      findCommandBetweenSteps(view, direction);
    if (!command) return false;
    isSending.current = true;
    // The projector shows no refusals, and has not loaded the host's messages.
    (IS_PROJECTOR_PAGE ? connection.sendCommand(command) : dispatchCommand(command)).finally(() =>
      isSending.current = false
    );
    return true;
  }

  useClickerKeys(handlePress);
  useLayoutEffect(() => void (initialDirection && handlePress(initialDirection)), []);
  return null;
}

/**
 * If this browser has the host token for `code`, the first press opens a host session beside the projector's.
 * Nothing from that session is displayed.
 */
export function ProjectorClicker({ code }: { code: string }) {
  const [firstPress, setFirstPress] = useState<{ token: string; direction: Direction }>();
  useClickerKeys((direction) => {
    const token = localStore.get<string>(`host:${code}`);
    if (token && token !== firstPress?.token) setFirstPress({ token, direction });
    return false;
  });
  if (!firstPress) return null;
  const { token, direction } = firstPress;
  return (
    <div hidden>
      <SessionProvider key={token} credentials={{ role: "host", code, token }} renderRejection={() => null}>
        <Clicker initialDirection={direction} />
      </SessionProvider>
    </div>
  );
}
