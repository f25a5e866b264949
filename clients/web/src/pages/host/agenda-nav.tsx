// The host's agenda: the workshop's steps, and the button that begins the next one.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import type { Activity, Begin } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { ConfirmPrompt } from "../../ui/confirm-prompt.tsx";
import {
  buildBeginCommand,
  findNextStep,
  getCurrentStepIndex,
  isActivityAvailable,
  isStepComplete,
  listAvailableSteps,
  listPlannedActivities,
} from "../shared/agenda-steps.ts";
import { HOST_ACTIVITIES } from "./host-activities.tsx";

/** Return the available activities that are not on the agenda. */
function listExtraActivities(view: View): Activity[] {
  const plannedActivities = listPlannedActivities(view);
  return (Object.keys(HOST_ACTIVITIES) as Activity[])
    .filter((activity) => !plannedActivities.includes(activity) && isActivityAvailable(view, activity));
}

/** `beginActivity` sends a begin command. If that would abandon work, `confirmPrompt` asks first. */
function useBeginActivity() {
  const { view, dispatchCommand } = useSession();
  const room = useSection("room");
  const [pendingCommand, setPendingCommand] = useState<Begin>();
  const warning = HOST_ACTIVITIES[room.activity].describeUnfinishedWork?.(view);
  const currentIndex = getCurrentStepIndex(view);
  useLayoutEffect(() => setPendingCommand(undefined), [!warning, room.activity, currentIndex]);
  const isCurrent = ({ activity, step }: Begin) =>
    activity === room.activity && (step ?? currentIndex) === currentIndex;
  const confirmPrompt = pendingCommand && warning && (
    <ConfirmPrompt
      question={warning}
      confirmLabel={t("agenda.go-on")}
      onConfirm={() => dispatchCommand(pendingCommand)}
      onCancel={() => setPendingCommand(undefined)}
    />
  );
  return {
    confirmPrompt,
    beginActivity: (command: Begin) =>
      warning && !isCurrent(command) ? setPendingCommand(command) : dispatchCommand(command),
  };
}

export function AgendaNav() {
  const { view } = useSession();
  const room = useSection("room");
  const { beginActivity, confirmPrompt } = useBeginActivity();
  const { steps } = useSection("agenda");
  const currentIndex = getCurrentStepIndex(view);
  // During an activity that is not on the agenda, the next step follows the last one visited.
  const [lastVisitedIndex, setLastVisitedIndex] = useDraft("step", room.code, -1);
  useLayoutEffect(() => void (currentIndex >= 0 && setLastVisitedIndex(() => currentIndex)), [currentIndex]);
  const reachedIndex = currentIndex < 0 ? lastVisitedIndex : currentIndex;
  const nextStep = findNextStep(view, reachedIndex);

  const listRef = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const list = listRef.current!;
    // On a narrow screen the list scrolls, so keep the reached step centred.
    const observer = new ResizeObserver(() => {
      const step = list.querySelector<HTMLElement>(".reached-step");
      if (step) list.scrollLeft = step.offsetLeft - (list.clientWidth - step.offsetWidth) / 2;
    });
    observer.observe(list);
    return () => observer.disconnect();
  }, [reachedIndex]);
  return (
    <nav class="agenda" aria-label={t("agenda.title")}>
      <ol ref={listRef}>
        {listAvailableSteps(view).map(({ activity, index }) => (
          <li
            key={index}
            class={index < reachedIndex
              ? "completed-step"
              : index === reachedIndex
              ? "reached-step"
              : undefined}
          >
            <button
              type="button"
              aria-current={index === currentIndex && "step"}
              onClick={() => beginActivity(buildBeginCommand(view, { activity, index }))}
            >
              {t(`activity.${activity}`)}
              {steps[index] && <small>{t("agenda.minutes", { count: steps[index].minutes })}</small>}
            </button>
          </li>
        ))}
      </ol>
      <MoreActivitiesMenu
        activities={listExtraActivities(view)}
        onSelect={(activity) => beginActivity({ type: "begin", activity })}
      />
      {nextStep && (
        <Button
          variant={room.paused_at === null && isStepComplete(view) ? "primary" : undefined}
          onPress={() => beginActivity(nextStep.command)}
        >
          {t(`onward.${nextStep.activity}`)}
        </Button>
      )}
      {confirmPrompt}
    </nav>
  );
}

function MoreActivitiesMenu(
  { activities, onSelect }: { activities: Activity[]; onSelect: (activity: Activity) => unknown },
) {
  const currentActivity = useSection("room").activity;
  const [isOpen, setOpen] = useState(false);
  const toggleRef = useRef<HTMLButtonElement>(null);
  const closeMenu = () => (setOpen(false), toggleRef.current!.focus());
  useLayoutEffect(() => {
    if (!isOpen) return;
    const handleOutsideEvent = ({ target }: Event) =>
      toggleRef.current!.parentNode!.contains(target as Node) || setOpen(false);
    const abortController = new AbortController();
    for (const type of ["pointerdown", "focusin"]) {
      addEventListener(type, handleOutsideEvent, { signal: abortController.signal });
    }
    return () => abortController.abort();
  }, [isOpen]);
  if (!activities.length) return null;
  const includesCurrent = activities.includes(currentActivity);
  return (
    <div class="more-activities" onKeyDown={({ key }) => key === "Escape" && closeMenu()}>
      <button
        type="button"
        ref={toggleRef}
        aria-expanded={isOpen}
        aria-current={includesCurrent && "step"}
        onClick={() => setOpen(!isOpen)}
      >
        {t(includesCurrent ? `activity.${currentActivity}` : "agenda.more")}
      </button>
      {isOpen && (
        <div class="panel">
          {activities.map((activity) => (
            <button type="button" key={activity} onClick={() => (closeMenu(), onSelect(activity))}>
              {t(`activity.${activity}`)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
