// Preserves the keyboard focus across a reload, and when the focused element is removed.
import { sessionStore } from "../browser/storage.ts";

type SavedFocus = { id: string; start: number | null; end: number | null };

let hasRestoredFocus = false;

/** Focus the input that had the focus before the reload, and restore its selection. */
export function restoreFocus(): void {
  hasRestoredFocus = true;
  const savedFocus = sessionStore.get<SavedFocus>("focus");
  const field = savedFocus && document.getElementById(savedFocus.id);
  if (savedFocus && field instanceof HTMLInputElement) {
    field.focus();
    if (savedFocus.start !== null) field.setSelectionRange(savedFocus.start, savedFocus.end);
  }
}

/** Scroll the focused input clear of the status bar and the keypad, unless it is outside the viewport. */
export function revealFocusedField(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return;
  const { top, bottom } = field.getBoundingClientRect();
  if (bottom > 0 && top < innerHeight) field.scrollIntoView({ block: "nearest" });
}

addEventListener("pagehide", () => {
  if (!hasRestoredFocus) return; // Keep the saved focus if the page unloads before restoring it.
  const field = document.activeElement;
  const isTyping = field instanceof HTMLInputElement && field.id;
  sessionStore.set(
    "focus",
    isTyping ? { id: field.id, start: field.selectionStart, end: field.selectionEnd } : undefined,
  );
});

/** The element that last had the focus, followed by its ancestors. */
let focusPath: Element[] = [];

addEventListener("focusin", (event) => {
  focusPath = event.composedPath().filter((element) => element instanceof Element);
});

// When the focused element is removed, focus the heading of the nearest section that still exists.
new MutationObserver(() => {
  if (!focusPath.length || focusPath[0].isConnected || document.activeElement !== document.body) return;
  const container = focusPath.find((element) => element.isConnected && element.matches("details, section"));
  const heading = container?.querySelector<HTMLElement>("h1, h2, summary") ?? document.querySelector("h1");
  if (heading?.matches("h1, h2")) heading.tabIndex = -1;
  heading?.focus({ preventScroll: true });
}).observe(document.body, { subtree: true, childList: true });
