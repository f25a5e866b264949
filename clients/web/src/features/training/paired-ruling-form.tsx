// The form in which a team settles a divergence between its own two halves.

import { t } from "../../i18n/translate.ts";
import type { Comparison, RoundView } from "../../protocol.gen.ts";
import { useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { AnswerTable, buildAnswerRows } from "./answer-table.tsx";

export function PairedRulingForm(
  { round: { run, round }, comparison }: { round: RoundView; comparison: Comparison },
) {
  const { dispatchCommand } = useSession();
  const rows = buildAnswerRows(comparison, true).map((row) => ({
    ...row,
    action: (
      <Button
        variant="quiet"
        label={t("case.accept-from", { who: row.label })}
        onPress={() => dispatchCommand({ type: "rule", run, round, line: row.line })}
      >
        {t("case.accept")}
      </Button>
    ),
  }));
  return (
    <>
      <AnswerTable rows={rows} />
      <Button onPress={() => dispatchCommand({ type: "redo", run, round })}>{t("paired.redo")}</Button>
    </>
  );
}
