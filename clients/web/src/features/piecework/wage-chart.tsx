// A chart of the piecework market's wage over time.
import { useRef } from "preact/hooks";
import { t } from "../../i18n/translate.ts";
import { useElementSize } from "../../ui/use-element-size.ts";
import { formatCents } from "./market-summary.tsx";

const MIN_AXIS_OFFERS = 12;

/**
 * A step chart with one step for each offer. `previousWages` is an earlier market's curve, for comparison.
 */
export function WageChart({ wages, previousWages = [] }: { wages: number[]; previousWages?: number[] }) {
  const containerRef = useRef<HTMLDivElement>(null);
  const { width, height, em } = useElementSize(containerRef);
  const axisMax = 1.08 * Math.max(...wages, ...previousWages);
  const tickInterval = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((interval) => axisMax / interval <= 6)!;
  const ticks = Array.from(
    { length: Math.floor(axisMax / tickInterval) + 1 },
    (_, index) => index * tickInterval,
  );
  const [left, right, top, bottom] = [3.4 * em, width - 0.5 * em, 0.6 * em, height - 0.6 * em];
  const scaleX = (offerIndex: number) =>
    left + (right - left) * offerIndex / Math.max(MIN_AXIS_OFFERS, wages.length, previousWages.length);
  const scaleY = (wage: number) => bottom - (bottom - top) * wage / axisMax;
  const buildStepPath = (wages: number[]) =>
    `M${left} ${scaleY(wages[0])}${
      wages.map((wage, index) => `V${scaleY(wage)}H${scaleX(index + 1)}`).join("")
    }`;
  const lastWage = wages[wages.length - 1];
  const unsoldIndices = wages.flatMap((wage, index) => wages[index + 1] > wage ? [index] : []);
  const description = t("market.curve", {
    first: formatCents(wages[0]),
    last: formatCents(lastWage),
    lowest: formatCents(Math.min(...wages)),
    held: unsoldIndices.length,
  });
  return (
    <figure class="panel wage-chart">
      <figcaption class="row">
        <h2>{t("market.axis")}</h2>
        {unsoldIndices.length > 0 && <span class="muted legend-unsold">{t("market.held")}</span>}
        {previousWages.length > 0 && <span class="muted legend-previous">{t("market.before")}</span>}
      </figcaption>
      <div ref={containerRef}>
        <svg role="img" aria-label={description}>
          {width > 0 && (
            <>
              {ticks.map((tick) => (
                <g key={tick}>
                  <path class="wage-gridline" d={`M${left} ${scaleY(tick)}H${right}`} />
                  <text x={left - 0.5 * em} y={scaleY(tick)} dy="0.35em">{formatCents(tick)}</text>
                </g>
              ))}
              <path class="wage-area" d={`${buildStepPath(wages)}V${bottom}H${left}Z`} />
              {unsoldIndices.map((index) => (
                <path
                  key={index}
                  class="wage-unsold"
                  d={`M${scaleX(index)} ${bottom}V${scaleY(wages[index])}H${scaleX(index + 1)}V${bottom}Z`}
                />
              ))}
              {previousWages.length > 0 && <path class="wage-previous" d={buildStepPath(previousWages)} />}
              <path class="wage-line" d={buildStepPath(wages)} />
              <circle cx={scaleX(wages.length)} cy={scaleY(lastWage)} r={0.35 * em} />
            </>
          )}
        </svg>
      </div>
    </figure>
  );
}
