import type { ComponentChildren } from "preact";
import { t } from "../i18n/translate.ts";
import { getSection } from "../net/sections.ts";
import { useSession } from "../state/session.tsx";

/** The `h1` that states the current task, or that the workshop is paused. */
export function PageHeading({ text, children }: { text: string; children?: ComponentChildren }) {
  const { view } = useSession();
  const isPaused = typeof view.room?.paused_at === "number";
  return (
    <div class="page-heading">
      <h1 class={isPaused ? "paused" : text.length > 80 ? "long" : undefined}>
        {isPaused ? t(getSection(view, "room").unattended ? "paused.unattended" : "paused") : text}
      </h1>
      {children}
    </div>
  );
}
