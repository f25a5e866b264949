// The lesson's notes for the current step, and whether the workshop is on schedule.
import { hasOtherSubject } from "../../features/bag/subject.ts";
import { t, translateLessonText } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { useRerenderInterval } from "../../ui/use-rerender-interval.ts";
import { listAvailableSteps } from "../shared/agenda-steps.ts";

/** Replacements for the built-in notes that refer to the showroom's furniture. */
const OTHER_SUBJECT_NOTES = new Map([
  ["notes.predict", "notes.predict.other-subject"],
  ["notes.bias.predict", "notes.bias.predict.other-subject"],
  ["notes.labour.predict", "notes.labour.predict.other-subject"],
]);

export function LessonNotes() {
  const { connection, view } = useSession();
  const { title, steps, place: stepIndex, ends_at } = useSection("agenda");
  useRerenderInterval(ends_at !== null, 5000);
  if (stepIndex === null) return null;
  const remainingMinutes = ends_at === null
    ? null
    : (ends_at - (getSection(view, "room").paused_at ?? connection.getWorkshopTime())) / 60_000;
  const availableSteps = listAvailableSteps(view);
  const stepNumber = availableSteps.findIndex(({ index }) => index === stepIndex) + 1;
  const stepLabel = t("agenda.step", { number: stepNumber, count: availableSteps.length });
  const { notes } = steps[stepIndex];
  return (
    <section class="notes" aria-label={t("agenda.notes")}>
      <CollapsibleSection
        open
        title={
          <span>
            <bdi>{translateLessonText(title)}</bdi> · {stepLabel}
          </span>
        }
      >
        <p dir="auto">
          {translateLessonText(hasOtherSubject(view) && OTHER_SUBJECT_NOTES.get(notes) || notes)}
        </p>
      </CollapsibleSection>
      {remainingMinutes !== null && (
        <p class="schedule-status">
          {remainingMinutes > -1
            ? t(remainingMinutes > steps[stepIndex].minutes + 1 ? "agenda.ahead" : "agenda.on-time", {
              count: Math.max(0, Math.ceil(remainingMinutes)),
            })
            : <mark>{t("agenda.late", { count: Math.floor(-remainingMinutes) })}</mark>}
        </p>
      )}
    </section>
  );
}
