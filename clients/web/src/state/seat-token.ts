// The token that identifies this device's seat in a workshop.

import { useLayoutEffect, useState } from "preact/hooks";
import { generateRandomToken } from "../browser/random-token.ts";
import { localStore, STORAGE_KEY_PREFIX } from "../browser/storage.ts";
import { draftCache } from "./drafts.ts";

/**
 * Return this device's token for its seat in workshop `code`. It is stored before it is used, so that a lost
 * reply cannot lose the seat. The component renders again when any tab replaces the token.
 */
export function useSeatToken(code: string): string {
  const [, rerender] = useState({});
  const key = `seat:${code}`;
  if (!localStore.get(key)) localStore.set(key, generateRandomToken(16));
  useLayoutEffect(() => {
    const handleChange = (event: StorageEvent) => {
      if (event.key !== STORAGE_KEY_PREFIX + key) return;
      draftCache.clear();
      rerender({});
    };
    addEventListener("storage", handleChange);
    return () => removeEventListener("storage", handleChange);
  }, [key]);
  return localStore.get<string>(key)!;
}

/** Remove workshop `code` from the home page's offer to go back. */
export function forgetLastWorkshop(code: string): void {
  if (localStore.get("last-workshop") === code) localStore.set("last-workshop", undefined);
}

/** Discard the seat token and the player's drafts for workshop `code`. Every tab reconnects as a visitor. */
export function forgetSeat(code: string): void {
  for (const key of localStore.listKeys(`draft:player/${code}/`)) localStore.set(key, undefined);
  forgetLastWorkshop(code);
  localStore.set(`seat:${code}`, generateRandomToken(16));
  // The browser notifies only the other tabs.
  dispatchEvent(new StorageEvent("storage", { key: `${STORAGE_KEY_PREFIX}seat:${code}` }));
}
