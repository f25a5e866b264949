// Parses a typed budget of corrections.

export const BUDGET_LIMITS = { min: 1, max: 10_000 };

/** Return the budget in `text`, null if `text` is blank, or undefined if it is not an integer within the limits. */
export function parseBudget(text: string): number | null | undefined {
  if (!text.trim()) return null;
  return /^\d+$/.test(text.trim()) && BUDGET_LIMITS.min <= +text && +text <= BUDGET_LIMITS.max
    ? +text
    : undefined;
}
