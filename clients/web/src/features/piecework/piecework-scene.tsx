// The piecework market as the projector and the host show it.
import { t } from "../../i18n/translate.ts";
import type { View } from "../../net/sections.ts";
import { useSession } from "../../state/session.tsx";
import { Counters } from "../../ui/counters.tsx";
import { AuctionRules, ClosingFigures, CurrentWage, formatCents } from "./market-summary.tsx";
import { WageChart } from "./wage-chart.tsx";

export function getPieceworkHeadline({ market }: View): string {
  return t(!market ? "market.soon" : market.figures ? "market.closed" : "market.wall");
}

export function PieceworkScene() {
  const { market, trade: marketActivity } = useSession().view;
  if (!market || !marketActivity) {
    return (
      <div class="scene labour-scene">
        <AuctionRules />
        <div class="stack credit-note">
          <p>{t("market.credit")}</p>
          <p class="muted">{t("market.records")}</p>
        </div>
      </div>
    );
  }
  const counts = {
    left: marketActivity.left,
    working: marketActivity.working,
    done: marketActivity.done,
    paid: formatCents(marketActivity.paid),
  };
  return (
    <div class="scene labour-scene">
      <WageChart wages={marketActivity.wages} previousWages={marketActivity.before} />
      <div class="stack">
        {market.figures ? <ClosingFigures figures={market.figures} /> : (
          <>
            <div class="panel">
              <CurrentWage market={market} />
            </div>
            <div class="panel market-totals">
              <Counters
                entries={(["left", "working", "done", "paid"] as const).map((
                  name,
                ) => [counts[name], t(`market.trade.${name}`)])}
              />
            </div>
          </>
        )}
      </div>
    </div>
  );
}
