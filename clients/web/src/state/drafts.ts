// Unsent input that is kept in `localStorage`, separately for each role, workshop and seat.

import { createContext } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import { localStore } from "../browser/storage.ts";

const DRAFT_TTL_MS = 8 * 24 * 3600_000;

/** The stored form of a draft. `about` is the `scope` that was passed to `useDraft`. */
type Draft<T> = { about: string; value: T; expiresAt?: number };

/** "role/code/seat". A draft is visible only in the namespace in which it was typed. */
export const DraftNamespace = createContext("");
/** The drafts as this tab shows them. Typing in another tab does not change them. */
export const draftCache = new Map<string, Draft<unknown> | undefined>();
localStore.removeExpired("draft:");

/**
 * Return state that is stored under `name`, and so survives a reload or a closed tab. `scope` identifies what
 * the input is for, such as one round's worksheet: when it changes, the state is reset to `initialValue`.
 */
export function useDraft<T>(
  name: string,
  scope: string,
  initialValue: T,
): [T, (updateValue: (currentValue: T) => T) => void] {
  const key = `draft:${useContext(DraftNamespace)}/${name}`;
  const [, rerender] = useState({});
  const scopeRef = useRef(scope);
  scopeRef.current = scope;
  if (!draftCache.has(key)) draftCache.set(key, localStore.get(key));
  const getValue = (draft?: Draft<unknown>) => draft?.about === scope ? draft.value as T : initialValue;
  const renderedDraft = draftCache.get(key);

  function updateDraft(updateValue: (currentValue: T) => T): void {
    const cachedDraft = draftCache.get(key);
    // A late reply must not overwrite a newer draft, nor restore one that `forgetSeat` has removed.
    if (scopeRef.current !== scope || cachedDraft !== renderedDraft && cachedDraft?.about !== scope) return;
    draftCache.set(key, { about: scope, value: updateValue(getValue(cachedDraft)) });
    // `updateValue` is applied to the stored value separately, to preserve what other tabs have written to it.
    const value = updateValue(getValue(localStore.get(key) ?? cachedDraft));
    localStore.set(key, { about: scope, value, expiresAt: Date.now() + DRAFT_TTL_MS });
    rerender({});
  }

  return [getValue(renderedDraft), updateDraft];
}
