// A hook that keeps a double tap from running an action twice.

import { useRef, useState } from "preact/hooks";

export type Action = () => unknown;

/** Return whether `action` is running, and a function that runs it unless it already is. */
export function useExclusiveAction(action: Action): [boolean, () => void] {
  const [, rerender] = useState({});
  const isBusyRef = useRef(false);
  return [isBusyRef.current, async () => {
    if (isBusyRef.current) return;
    isBusyRef.current = true;
    rerender({});
    try {
      await action();
    } finally {
      isBusyRef.current = false;
      rerender({});
    }
  }];
}
