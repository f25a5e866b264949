// A labelled checkbox for a setting that the server stores.

import { useState } from "preact/hooks";
import type { Action } from "./use-exclusive-action.ts";

export function Checkbox(
  { label, checked, onToggle }: { label: string; checked: boolean; onToggle: Action },
) {
  // Show the requested value until the server replies, so that an unrelated render does not revert it.
  const [pendingValue, setPendingValue] = useState<boolean>();
  async function handleChange() {
    setPendingValue(!checked);
    await onToggle();
    setPendingValue(undefined);
  }
  return (
    <label class="checkbox">
      <input type="checkbox" checked={pendingValue ?? checked} onChange={handleChange} />
      {label}
    </label>
  );
}
