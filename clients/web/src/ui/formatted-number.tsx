// A decimal that can be aligned in a column.
import { formatDecimal } from "../i18n/format.ts";

const getFractionPart = (value: string) => value.replace(/^[^.]*/, "");

const MAX_ALIGNED_LENGTH = 9;

/**
 * Pads `value` so that the decimal signs of `columnValues` line up when right-aligned. A long value wraps
 * instead.
 */
export function FormattedNumber({ value, columnValues = [] }: { value: string; columnValues?: string[] }) {
  if (value.length > MAX_ALIGNED_LENGTH) {
    return <span class="formatted-number long">{formatDecimal(value)}</span>;
  }
  const maxFractionLength = Math.max(
    0,
    ...columnValues.map((columnValue) =>
      columnValue.length > MAX_ALIGNED_LENGTH ? 0 : getFractionPart(columnValue).length
    ),
  );
  const padding = ".".padEnd(maxFractionLength, "0").slice(
    getFractionPart(value).length,
    Math.min(maxFractionLength, 5),
  );
  return <span class="formatted-number" data-padding={padding}>{formatDecimal(value)}</span>;
}
