// The number tests that every language shares. The language is fixed when the modules are first imported,
// so each language needs a test file of its own.

import assert from "node:assert/strict";
import { stubGlobals } from "../test-support/globals.ts";
import { createRng, drawInteger } from "../test-support/random.ts";

/** `million` is the expected format of 1234567, and `percent` that of 25%. */
type Conventions = { decimalSign: string; million: string; percent: string };

/** Return the inputs and values that the server's parser is tested with. Their escapes are valid JSON. */
function readSharedSamples(): [string, string][] {
  const source = Deno.readTextFileSync(
    new URL("../../../../tests/support/number_samples.py", import.meta.url),
  );
  return [...source.matchAll(/^ +\((".*", ".*")\),/gm)].map(([, pair]) => JSON.parse(`[${pair}]`));
}

/** Register the tests for a browser whose language is `languageTag`. */
export async function registerNumberTests(
  languageTag: string,
  { decimalSign, million, percent }: Conventions,
) {
  const manifest = { languageNames: { de: "", en: "", es: "", fr: "" }, messages: {} };
  stubGlobals({
    document: { getElementById: () => ({ textContent: JSON.stringify(manifest) }) },
    location: new URL("http://localhost/"),
    navigator: { languages: [languageTag] },
    localStorage: { getItem: () => null },
  });
  const { formatDecimal, formatNumber, formatPercent } = await import("./format.ts");
  const { formatEquation, formatOperand } = await import("./equation.ts");
  const { normalizeNumberText, parseNumber } = await import("./number-text.ts");
  const localizeText = (text: string) => text.replaceAll(".", decimalSign);

  Deno.test("parseNumber agrees with the server on the shared samples", () => {
    const samples = readSharedSamples();
    assert.ok(samples.length >= 11, `only ${samples.length} samples were read`);
    for (const [text, value] of samples) assert.equal(parseNumber(text), Number(value), text);
  });

  Deno.test("parseNumber accepts either decimal sign and every minus sign", () => {
    for (const text of ["1.025", "1,025", "+1.025", " 01,0250 "]) {
      assert.equal(parseNumber(text), 1.025, text);
    }
    for (const text of ["-.5", "−0,5", "–0.5", "- 0.5"]) assert.equal(parseNumber(text), -0.5, text);
    assert.equal(parseNumber("3,"), 3);
  });

  Deno.test("parseNumber rejects anything but a plain decimal", () => {
    const texts = [
      "",
      " ",
      "-",
      ".",
      "--1",
      "1-",
      "1e3",
      "0x10",
      "Infinity",
      "1 000",
      "1,000.5",
      "1.2.3",
      "²",
    ];
    for (const text of texts) assert.equal(parseNumber(text), NaN, text);
  });

  Deno.test("parseNumber reads digits of other scripts, including adjacent Unicode runs", () => {
    for (const numberingSystem of ["arab", "arabext", "beng", "thai", "fullwide", "mathbold", "mathmono"]) {
      const text = (9876543210).toLocaleString(`en-u-nu-${numberingSystem}`, { useGrouping: false });
      assert.doesNotMatch(text, /\d/);
      assert.equal(parseNumber(text), 9876543210, numberingSystem);
    }
  });

  Deno.test("normalizeNumberText localises one decimal sign, and leaves two unchanged", () => {
    for (const text of ["-1.50", "-1,50"]) assert.equal(normalizeNumberText(text), localizeText("−1.50"));
    assert.equal(normalizeNumberText("1.000,5"), "1.000,5");
    assert.equal(normalizeNumberText("1,000.5"), "1,000.5");
  });

  Deno.test("formatDecimal keeps every digit and adds no grouping", () => {
    assert.equal(formatDecimal("-12345678901234567890.10"), localizeText("−12345678901234567890.10"));
    assert.equal(formatDecimal("0,5"), localizeText("0.5"));
  });

  Deno.test("parseNumber inverts formatDecimal", () => {
    const rng = createRng(1);
    for (let i = 0; i < 500; i++) {
      const value = drawInteger(rng, -1e7, 1e7) / 10 ** drawInteger(rng, 0, 4);
      assert.equal(parseNumber(formatDecimal(`${value}`)), value);
    }
  });

  Deno.test("formatNumber rounds fractions to significant digits, and never rounds integers", () => {
    assert.equal(formatNumber(2 / 3), localizeText("0.667"));
    assert.equal(formatNumber(0.012345, 2), localizeText("0.012"));
    assert.equal(formatNumber(1234567), million);
  });

  Deno.test("formatPercent rounds to a whole percentage", () => {
    assert.equal(formatPercent(24.6), percent);
  });

  Deno.test("formatOperand puts only signed values in parentheses", () => {
    assert.deepEqual(["1.5", "-1.5", "+2"].map(formatOperand), ["1.5", "(−1.5)", "(+2)"].map(localizeText));
  });

  Deno.test("formatEquation turns the signs of b and c into operators", () => {
    const formatWithPlainSpaces = (...line: [string, string, string]) =>
      formatEquation(line).replace(/\s/g, " ");
    assert.equal(formatWithPlainSpaces("-1.5", "-2", "0.25"), localizeText("−1.5 x − 2 y + 0.25 = 0"));
    assert.equal(formatWithPlainSpaces("1", "0", "-0.5"), localizeText("1 x + 0 y − 0.5 = 0"));
  });
}
