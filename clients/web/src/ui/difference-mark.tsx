// Highlights a value that differs from the others.

import type { ComponentChildren } from "preact";
import { t } from "../i18n/translate.ts";

/** Screen readers do not announce `<mark>`, so hidden text states the difference. */
export function DifferenceMark(
  { isMarked, children }: { isMarked?: boolean | null; children: ComponentChildren },
) {
  if (!isMarked) return <>{children}</>;
  return (
    <>
      <mark>{children}</mark>
      <span class="visually-hidden">{` ${t("answers.marked")}`}</span>
    </>
  );
}
