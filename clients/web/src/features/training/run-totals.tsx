// The numbers of rounds and corrections of a finished run.

import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { MessageKey } from "../../locales/keys.ts";
import type { RoundView } from "../../protocol.gen.ts";

export function RunTotals({ round: { number, corrections, stage } }: { round: RoundView }) {
  const machineTotals = stage.type === "finished" && stage.machine;
  return (
    <>
      <TotalList entries={[[number, "total.number"], [corrections, "total.corrections"]]} />
      {machineTotals && (
        <p>
          {t("total.machine", {
            count: machineTotals.corrections,
            corrections: formatNumber(machineTotals.corrections),
            draws: formatNumber(machineTotals.draws),
          })}
        </p>
      )}
    </>
  );
}

function TotalList({ entries }: { entries: [number, MessageKey][] }) {
  return (
    <dl class="totals">
      {entries.map(([count, key]) => (
        <div key={key}>
          <dt>{t(key, { count })}</dt>
          <dd>{count}</dd>
        </div>
      ))}
    </dl>
  );
}
