// A hook for components that display the passing of time.

import { useEffect, useState } from "preact/hooks";

/** Render the component every `intervalMs` while `isEnabled` is true. */
export function useRerenderInterval(isEnabled: boolean, intervalMs = 100): void {
  const [, rerender] = useState({});
  useEffect(() => {
    const timer = isEnabled ? setInterval(() => rerender({}), intervalMs) : undefined;
    return () => clearInterval(timer);
  }, [isEnabled]);
}
