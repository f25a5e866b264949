// Applies the light or dark theme: the stored preference, or else the system's.
import { IS_PROJECTOR_PAGE, localStore } from "./storage.ts";

const STORAGE_KEY = IS_PROJECTOR_PAGE ? "theme:projector" : "theme";
const darkSchemeQuery = matchMedia("(prefers-color-scheme: dark)");

const getSystemTheme = () => darkSchemeQuery.matches ? "dark" : "light";
const getCurrentTheme = () => localStore.get<string>(STORAGE_KEY) ?? getSystemTheme();

function applyTheme(): void {
  document.documentElement.dataset.theme = getCurrentTheme();
}

/**
 * Toggle the theme. Switching to the system's theme clears the preference, so the page follows the system
 * again.
 */
export function switchTheme(): void {
  const nextTheme = getCurrentTheme() === "dark" ? "light" : "dark";
  localStore.set(STORAGE_KEY, nextTheme === getSystemTheme() ? undefined : nextTheme);
  applyTheme();
}

darkSchemeQuery.addEventListener("change", applyTheme);
applyTheme();
