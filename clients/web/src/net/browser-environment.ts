// The clock, transports, events and storage that a `Connection` uses in a browser.

import { sessionStore } from "../browser/storage.ts";
import type { ConnectionEnvironment } from "./connection.ts";
import { TRANSPORTS } from "./transports.ts";

const WAKE_EVENTS = ["online", "offline", "pageshow"];

export const BROWSER_ENVIRONMENT: ConnectionEnvironment = {
  clock: {
    getMonotonicMs: () => performance.now(),
    getEpochMs: () => Date.now(),
    startTimeout(callback, delayMs) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
    startInterval(callback, intervalMs) {
      const timer = setInterval(callback, intervalMs);
      return () => clearInterval(timer);
    },
  },
  transports: TRANSPORTS,
  isPageHidden: () => document.hidden,
  subscribeToWake(listener) {
    function handleEvent(event: Event) {
      // "pageshow" also fires on the first load, when it must not shorten the first handshake's timeout.
      if (!(event instanceof PageTransitionEvent) || event.persisted) listener();
    }
    document.addEventListener("visibilitychange", handleEvent);
    for (const type of WAKE_EVENTS) addEventListener(type, handleEvent);
    return () => {
      document.removeEventListener("visibilitychange", handleEvent);
      for (const type of WAKE_EVENTS) removeEventListener(type, handleEvent);
    };
  },
  loadFallbackScore: () => sessionStore.get<number>("fallbacks") ?? 0,
  saveFallbackScore: (score) => sessionStore.set("fallbacks", score),
};
