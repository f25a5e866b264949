// The localised message for a command or connection that the server refused.

import type { MessageKey } from "../locales/keys.ts";
import type { Refusal } from "../protocol.gen.ts";
import { formatDecimal } from "./format.ts";
import { t } from "./translate.ts";

export function describeRefusal({ code, about = "" }: Refusal): string {
  if (code === "not-a-number" && !about.trim()) return t("number.missing");
  if (code === "too-many-decimals" && about === "0") return t("number.not-whole");
  const subjectKey = code === "incomplete"
    ? `cell.${about}`
    : code === "implausible" || code === "unlike-measurement"
    ? `size.${about}`
    : undefined;
  const isNumeric = code === "not-positive" || code === "number-too-large";
  return t(`refusal.${code}`, {
    count: +about,
    about: subjectKey ? t(subjectKey as MessageKey) : isNumeric ? formatDecimal(about) : about,
  });
}
