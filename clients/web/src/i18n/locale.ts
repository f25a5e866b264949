// Selects the page's language from the URL, the stored preference and the browser's settings.
import { manifest } from "../browser/manifest.ts";
import { IS_PROJECTOR_PAGE, localStore } from "../browser/storage.ts";

const PROJECTOR_LANGUAGE_KEY = "language:projector";
const LANGUAGE_KEY = "language";
const storageKey = IS_PROJECTOR_PAGE ? PROJECTOR_LANGUAGE_KEY : LANGUAGE_KEY;

/** Return the longest prefix of `tag` that has a catalogue: "de" for "de-CH", unless "de-CH" has one. */
function findSupportedLanguage(tag?: string | null): string | undefined {
  if (!tag) return;
  return Object.keys(manifest.languageNames).find((supportedTag) =>
    supportedTag.toLowerCase() === tag.toLowerCase()
  ) ??
    findSupportedLanguage(tag.replace(/-?[^-]*$/, ""));
}

const queryLanguage = findSupportedLanguage(new URLSearchParams(location.search).get("lang"));
if (queryLanguage) localStore.set(storageKey, queryLanguage);

export const language =
  [localStore.get<string>(storageKey), localStore.get<string>(LANGUAGE_KEY), ...navigator.languages]
    .map(findSupportedLanguage).find(Boolean) ?? "en";

/** Store `tag` as the language of every page on this device, including the projector, and reload. */
export function switchLanguage(tag: string): void {
  localStore.set(PROJECTOR_LANGUAGE_KEY, undefined);
  localStore.set(LANGUAGE_KEY, tag);
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(null, "", url);
  location.reload();
}
