// Formats a line's equation and the operands of a calculation.

import type { LineText } from "../protocol.gen.ts";
import { formatDecimal } from "./format.ts";

export const COEFFICIENT_NAMES = ["a", "b", "c"] as const;

/** Format `value` as an operand: in parentheses if it has a sign. */
export function formatOperand(value: string): string {
  return /^[-−–+]/.test(value) ? `(${formatDecimal(value)})` : formatDecimal(value);
}

/** Format a line as "a x + b y + c = 0", with line breaks possible only between terms. */
export function formatEquation([a, b, c]: LineText): string {
  const formatSignedTerm = (value: string) =>
    value.startsWith("-") ? `−\u00a0${formatDecimal(value.slice(1))}` : `+\u00a0${formatDecimal(value)}`;
  return `${formatDecimal(a)}\u202fx ${formatSignedTerm(b)}\u202fy ${formatSignedTerm(c)} =\u00a00`;
}

export const areLinesEqual = (a: string[], b: string[]) => a.join() === b.join();
