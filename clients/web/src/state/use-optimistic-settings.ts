import { useState } from "preact/hooks";
import type { Command } from "../protocol.gen.ts";
import { useSession } from "./session.tsx";

/**
 * Return the current settings and a function that changes some of them. Each command carries all the
 * settings, so a change made before the previous reply builds on the pending value. `id` distinguishes
 * settings that share a command type.
 */
export function useOptimisticSettings<T>(
  storedSettings: T,
  buildCommand: (nextSettings: T) => Command,
  id = 0,
): [T, (changes: Partial<T>) => void] {
  const { dispatchCommand } = useSession();
  const [pendingSettings, setPendingSettings] = useState<T>();
  const settings = pendingSettings ?? storedSettings;
  return [settings, async (changes) => {
    const nextSettings = { ...settings, ...changes };
    setPendingSettings(nextSettings);
    await dispatchCommand(buildCommand(nextSettings), `${buildCommand(nextSettings).type}/${id}`);
    setPendingSettings((latestSettings) => latestSettings === nextSettings ? undefined : latestSettings);
  }];
}
