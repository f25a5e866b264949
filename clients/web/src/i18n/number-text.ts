// Normalises typed numbers. `parse_decimal` in maths/decimals.py accepts the same characters.
import { DECIMAL_SIGN } from "./format.ts";

const DIGIT = /\p{Nd}/u;
const DIRECTION_MARKS = /[\u061c\u200e\u200f]/g;

/**
 * Return the value of `digit`. Unicode encodes each script's digits as a run from 0 to 9, and such runs may
 * be adjacent.
 */
function getDigitValue(digit: string): number {
  let offset = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0)! - offset - 1))) offset++;
  return offset % 10;
}

/**
 * Return `text` with ASCII digits, a true minus sign and this language's decimal sign.
 * Text with two decimal signs is not a number, and keeps both, so that the refusal quotes what was typed.
 */
export function normalizeNumberText(text: string): string {
  return text
    .replace(DIRECTION_MARKS, "")
    .replace(/\p{Nd}/gu, (digit) => `${getDigitValue(digit)}`)
    .replace(/[．。٫]/g, ".")
    .replace(/[，،]/g, ",")
    .replace(/^[-–－ー]/, "−")
    .replace(/^＋/, "+")
    .replace(/^([^.,]*)[.,]([^.,]*)$/, `$1${DECIMAL_SIGN}$2`);
}

/** Return the value of `text`, or NaN if it is not a plain decimal. */
export function parseNumber(text: string): number {
  // Direction marks are removed first, since `trim` would leave the spaces that they enclose.
  const plainText = normalizeNumberText(text.replace(DIRECTION_MARKS, "").trim())
    .replace(/^([−+])\s+/, "$1").replace("−", "-").replace(",", ".");
  return /^[-+]?[\d.]+$/.test(plainText) ? +plainText : NaN;
}
