// One calculation: its formula, its numbers, and a field for the result.

import type { ComponentChildren } from "preact";

export function CalculationRow(
  { formula, expression, children }: { formula: string; expression: string; children: ComponentChildren },
) {
  return (
    <div class="calculation-row">
      <span class="muted">{formula}</span>
      <span>{expression} =</span>
      {children}
    </div>
  );
}
