// The host's private screen for one workshop.
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { localStore } from "../../browser/storage.ts";
import { ExercisePanel } from "../../features/exercises/exercise-panel.tsx";
import { listProposedExercises } from "../../features/exercises/proposed-exercises.ts";
import { ExportPanel } from "../../features/exports/export-panel.tsx";
import { AdmissionRequests } from "../../features/room/admission-requests.tsx";
import { ChatPanel } from "../../features/room/chat-panel.tsx";
import { FailedJobs } from "../../features/room/failed-jobs.tsx";
import { JoinInstructions, useJoinAddresses } from "../../features/room/join-instructions.tsx";
import { RosterPanel } from "../../features/room/roster-panel.tsx";
import { SettingsPanel } from "../../features/room/settings-panel.tsx";
import { t, translateLessonText } from "../../i18n/translate.ts";
import { getSection, listRuns } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { Field } from "../../ui/field.tsx";
import { Preferences } from "../../ui/preferences.tsx";
import { Clicker } from "../shared/clicker.tsx";
import { StatusBar } from "../shared/status-bar.tsx";
import { AgendaNav } from "./agenda-nav.tsx";
import { GettingStarted, ProjectorLink } from "./getting-started.tsx";
import { HOST_ACTIVITIES } from "./host-activities.tsx";
import { LessonNotes } from "./lesson-notes.tsx";

export function HostConsole({ token }: { token: string }) {
  const { view, dispatchCommand } = useSession();
  const { code, title, activity, paused_at, unattended, over: isOver } = useSection("room");
  const isPaused = paused_at !== null && !unattended;
  const showsGettingStarted = activity === "welcome" && getSection(view, "agenda").steps.length > 0;
  // In a step that proposes an exercise, arming it is the first thing to do.
  const hasProposedExercises = listProposedExercises(view).length > 0;
  useLayoutEffect(() => localStore.set(`host:${code}`, token), [token]);
  return (
    <div class="host-page">
      <StatusBar runs={[]}>
        <a class="back-link" href="host" aria-label={t("host.all")}>
          ← <span>{t("host.all")}</span>
        </a>
        <b dir="auto" class="wordmark">
          {title || translateLessonText(getSection(view, "agenda").title) || t("desk.untitled")}
        </b>
        {!showsGettingStarted && <ProjectorLink />}
        {(activity !== "welcome" || isPaused) && (
          <Button
            variant={isPaused ? "primary" : undefined}
            onPress={() => dispatchCommand({ type: "pause", paused: !isPaused })}
          >
            {t(isPaused ? "host.resume" : "host.pause")}
          </Button>
        )}
      </StatusBar>
      <main class="host-console">
        <Clicker />
        <AgendaNav />
        <LessonNotes />
        <div class="stack activity-panel">
          <AdmissionRequests />
          <FailedJobs />
          {showsGettingStarted
            ? <GettingStarted />
            : <ActivityPanel>{hasProposedExercises && <ExercisePanel />}</ActivityPanel>}
          {!hasProposedExercises && HOST_ACTIVITIES[activity].offersExercises && <ExercisePanel />}
        </div>
        <aside class="stack">
          {isOver && (
            <div class="collapsible-panel">
              <ExportPanel />
            </div>
          )}
          <RosterPanel>{!showsGettingStarted && <JoinInstructions />}</RosterPanel>
          <div class="collapsible-panel">
            <ChatPanel />
            <SettingsPanel />
            {!isOver && <ExportPanel />}
            <CollapsibleSection title={t("host.link")}>
              <HostLink token={token} />
            </CollapsibleSection>
          </div>
          <Preferences />
        </aside>
      </main>
    </div>
  );
}

/** The host's screen for the current activity. `children` is the panel of a proposed exercise, if any. */
function ActivityPanel({ children }: { children: ComponentChildren }) {
  const { view } = useSession();
  const { activity } = useSection("room");
  useLayoutEffect(() => scrollTo(0, 0), [activity, listRuns(view).length]);
  return <>{HOST_ACTIVITIES[activity].render(view, children)}</>;
}

function HostLink({ token }: { token: string }) {
  const { code } = useSection("room");
  const addresses = useJoinAddresses();
  return (
    <Field label={t("host.link-warning")}>
      <input
        readOnly
        value={addresses ? `${addresses.home}/host?code=${code}#${token}` : ""}
        onFocus={(event) => event.currentTarget.select()}
      />
    </Field>
  );
}
