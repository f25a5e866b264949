// Formats numbers, lists and dates for the current language, and truncates text.

import { language } from "./locale.ts";

// Safari 15 lacks `Intl.ListFormat` before macOS 11.
const listFormat = Intl.ListFormat && new Intl.ListFormat(language, { style: "narrow" });
export const DECIMAL_SIGN = (0.5).toLocaleString(language)[1];

/** Localise the minus and decimal signs of `value`. It is never converted to a float, so it stays exact. */
export function formatDecimal(value: string): string {
  return value.replace("-", "−").replace(/[.,]/, DECIMAL_SIGN);
}

/** Estimate the width of `text` in average characters. East Asian characters, emoji, M and W count 1.8. */
export function estimateTextWidth(text: string): number {
  return [...text].reduce((sum, character) => sum + (/[MW\u2e80-\u{1faff}]/u.test(character) ? 1.8 : 1), 0);
}

/** Shorten `text` with an ellipsis until its estimated width is at most `maxWidth` characters. */
export function truncateText(text: string, maxWidth: number): string {
  if (estimateTextWidth(text) <= maxWidth) return text;
  const characters = [...text];
  while (characters.length > 1 && estimateTextWidth(characters.join("")) > maxWidth - 1) characters.pop();
  return `${characters.join("")}…`;
}

export function formatNumber(value: number, significantDigits = 3): string {
  return value.toLocaleString(
    language,
    Number.isInteger(value) ? {} : { maximumSignificantDigits: significantDigits },
  );
}

export function formatPercent(value: number): string {
  return (value / 100).toLocaleString(language, { style: "percent" });
}

export function formatList(items: string[]): string {
  return listFormat ? listFormat.format(items) : items.join(", ");
}

export function formatDateTime(epochSeconds: number): string {
  return new Date(epochSeconds * 1000).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
}

export function formatWorkshopCode(code: string): string {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
