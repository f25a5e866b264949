// The piecework market's rules, current wage and closing statistics.
import { clamp } from "../../graph/geometry.ts";
import { formatNumber } from "../../i18n/format.ts";
import { language } from "../../i18n/locale.ts";
import { t } from "../../i18n/translate.ts";
import type { MarketStatistics, MarketView } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Counters } from "../../ui/counters.tsx";
import { Instructions } from "../../ui/instructions.tsx";
import { Meter } from "../../ui/meter.tsx";
import { useRerenderInterval } from "../../ui/use-rerender-interval.ts";

const RULES = [
  ["sums", "sum"],
  ["quick", { path: "M3 6h10v9h10v9h9v11m-5-5 5 5 5-5" }],
  ["unsold", { path: "M3 34h10v-9h10v-9h9V5m-5 5 5-5 5 5" }],
  ["wrong", { path: "M35 20a15 15 0 1 0-30 0 15 15 0 1 0 30 0M24 16a5.5 5.5 0 1 0 0 8m-4-13v18M5 35 35 5" }],
] as const;

function formatFixed(value: number, digits: number): string {
  return value.toLocaleString(language, {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function formatCents(tenthsOfCent: number): string {
  return t("market.cents", { amount: formatFixed(tenthsOfCent / 10, 1) });
}

function formatDollars(tenthsOfCent: number | null): string {
  return tenthsOfCent === null
    ? "–"
    : t("market.dollars", { amount: formatFixed(tenthsOfCent / 1000, tenthsOfCent < 100_000 ? 2 : 0) });
}

export function AuctionRules() {
  return <Instructions steps={RULES.map(([rule, icon]) => [icon, t(`market.rule.${rule}`)])} />;
}

/** A meter of the time that remains between the workshop times `since` and `until`, in milliseconds. */
export function TimeLeft({ since, until }: { since: number; until: number }) {
  const { connection } = useSession();
  const room = useSection("room");
  const nowMs = room.paused_at ?? connection.getWorkshopTime();
  useRerenderInterval(nowMs < until, matchMedia("(prefers-reduced-motion)").matches ? 1000 : 50);
  const remainingFraction = clamp((until - nowMs) / (until - since || 1), 0, 1);
  const label = t("market.seconds-left", { count: Math.max(0, Math.ceil((until - nowMs) / 1000)) });
  return (
    <div class="time-left" role="timer" aria-label={label}>
      <Meter fraction={remainingFraction} />
    </div>
  );
}

export function CurrentWage(
  { market: { wages, offer, offer_lasts: offerDurationMs } }: { market: MarketView },
) {
  const [wage, previousWage = wage] = [...wages].reverse();
  const since = offer?.open ? offer.since : 0;
  return (
    <div class="stack wage">
      <p role="status">
        <b>{formatCents(wage)}</b>
        <span>
          {t("market.a-sum")}
          {wage !== previousWage && (
            <small>
              {t(wage < previousWage ? "market.fell" : "market.rose", { from: formatCents(previousWage) })}
            </small>
          )}
        </span>
      </p>
      <TimeLeft since={since} until={offer?.open ? since + offerDurationMs : 0} />
    </div>
  );
}

export function ClosingFigures({ figures }: { figures: MarketStatistics }) {
  const rows = [
    ["first", formatCents(figures.first)],
    ["last", formatCents(figures.last)],
    ["lowest", formatCents(figures.lowest)],
    ["hourly", formatDollars(figures.hourly)],
    ["hourly-waiting", formatDollars(figures.hourly_waiting)],
    ["held-back", t("market.seconds", { count: formatNumber(Math.round(figures.held_back / 1000)) })],
  ] as const;
  return (
    <div class="panel stack market-totals">
      <Counters entries={rows.map(([name, value]) => [value, t(`market.figure.${name}`)])} />
      <p class="muted">
        {t("market.totals", {
          count: figures.right,
          paid: formatCents(figures.paid),
          unpaid: figures.wrong + figures.abandoned,
        })}
      </p>
    </div>
  );
}
