// A tick or a cross, with a text alternative.

import { t } from "../i18n/translate.ts";

export function ResultMark({ isCorrect }: { isCorrect: boolean }) {
  return (
    <span class="result-mark" role="img" aria-label={t(isCorrect ? "answers.right" : "answers.wrong")}>
      {isCorrect ? "✓" : "✗"}
    </span>
  );
}
