// Screen reader announcements. They share one permanent live region, because a region that is inserted
// together with its text is not announced.
import { useEffect } from "preact/hooks";
import { t } from "../i18n/translate.ts";

// Long enough to collect all the announcements of one screen change.
const DEBOUNCE_MS = 100;

const liveRegion = document.createElement("div");
liveRegion.className = "visually-hidden";
liveRegion.setAttribute("aria-live", "polite");

const pendingTexts = new Set<string>();
let debounceTimer: ReturnType<typeof setTimeout> | undefined;

function queueAnnouncement(text: string): void {
  pendingTexts.add(text);
  debounceTimer ??= setTimeout(() => {
    // page-translation.ts would take a replaced text node for a translator's work, so an element is replaced.
    const paragraph = document.createElement("p");
    paragraph.textContent = [...pendingTexts].join(" ");
    liveRegion.replaceChildren(paragraph);
    pendingTexts.clear();
    debounceTimer = undefined;
  }, DEBOUNCE_MS);
}

/** Announce `text` on mount and whenever it changes, unless it is false or empty. */
export function useAnnouncement(text: string | false): void {
  useEffect(() => void (text && queueAnnouncement(text)), [text]);
}

/** Announce each new `h1`, which states the current task, and show the first in the document title. */
export function announceHeadings(): void {
  let previousHeadings: string[] = [];
  function announceChanges() {
    const headings = [...document.querySelectorAll("h1")].map((heading) => heading.textContent!);
    if (headings.join() === previousHeadings.join()) return;
    // A heading that was replaced before its announcement, such as a loading placeholder, is dropped.
    previousHeadings.filter((heading) => !headings.includes(heading)).forEach((heading) =>
      pendingTexts.delete(heading)
    );
    headings.filter((heading) => !previousHeadings.includes(heading)).forEach(queueAnnouncement);
    previousHeadings = headings;
    document.title = [...new Set([...headings.slice(0, 1), t("product")])].join(" · ");
  }
  document.body.append(liveRegion);
  new MutationObserver(announceChanges).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  announceChanges();
}
