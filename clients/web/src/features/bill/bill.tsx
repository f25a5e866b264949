// The bill: the time that the players spent on training, compared with the machine's time for the same work.
import { formatNumber } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { BillItems } from "../../protocol.gen.ts";
import { useSession } from "../../state/session.tsx";
import { Counters } from "../../ui/counters.tsx";

const OPERATION_KINDS = ["judgements", "multiplications", "additions", "divisions"] as const;
const MAX_TALLY_MARKS = 600;

const countOperations = (items: BillItems) => OPERATION_KINDS.reduce((sum, kind) => sum + items[kind], 0);

export function Bill() {
  const items = useSession().view.bill?.items;
  if (!items) return null;
  return (
    <div class="scene columns bill-scene">
      <div class="stack receipt">
        <h2>{t("bill.title", { count: items.answers, answers: formatNumber(items.answers) })}</h2>
        <dl>
          {OPERATION_KINDS.map((kind) => (
            <div key={kind}>
              <dt>{t(`bill.${kind}`)}</dt>
              <dd>{formatNumber(items[kind])}</dd>
            </div>
          ))}
          <div>
            <dt>{t("bill.operations")}</dt>
            <dd>{formatNumber(countOperations(items))}</dd>
          </div>
        </dl>
        <p class="muted">{t("bill.records")}</p>
      </div>
      <div class="stack">
        <CostComparison items={items} />
      </div>
    </div>
  );
}

export function CostComparison({ items }: { items: BillItems }) {
  const { people, person_seconds, microseconds } = items;
  if (!countOperations(items)) return <p>{t("bill.nothing")}</p>;
  const speedup = microseconds && Number((person_seconds * 1e6 / microseconds).toPrecision(2));
  return (
    <>
      <TallyMarks count={countOperations(items)} />
      <div class="cost-comparison">
        <Counters
          entries={[
            [formatNumber(person_seconds / 60), t("bill.people", { count: people })],
            [t("machine.milliseconds", { time: formatNumber(microseconds / 1000, 2) }), t("bill.machine")],
          ]}
        />
      </div>
      {speedup > 1 && <p>{t("bill.ratio", { times: formatNumber(speedup) })}</p>}
    </>
  );
}

/** Draws `count` as tally marks in groups of five. For a large count, each mark stands for a power of ten. */
function TallyMarks({ count }: { count: number }) {
  const operationsPerMark = 10 ** Math.max(0, Math.ceil(Math.log10(count / MAX_TALLY_MARKS)));
  const markCount = Math.round(count / operationsPerMark);
  const groupCount = Math.ceil(markCount / 5);
  const columnCount = Math.max(8, Math.ceil(Math.sqrt(2.2 * groupCount)));
  const buildGroupPath = (groupIndex: number) => {
    const [x, y] = [30 * (groupIndex % columnCount), 30 * Math.floor(groupIndex / columnCount)];
    const getJitter = (markIndex: number) => 1.2 * Math.sin(17 * groupIndex + 5 * markIndex * markIndex);
    const verticalPaths = [0, 1, 2, 3].map((i) =>
      `M${x + 5 + 5 * i},${y + 4 + getJitter(i)}l${getJitter(i + 4)},20`
    );
    return [...verticalPaths, `M${x + 1},${y + 20 + getJitter(8)}l23,-11`].slice(
      0,
      markCount - 5 * groupIndex,
    ).join("");
  };
  return (
    <figure class="tally-marks">
      <svg
        viewBox={`0 0 ${30 * columnCount} ${30 * Math.ceil(groupCount / columnCount)}`}
        preserveAspectRatio="xMinYMax"
        aria-hidden="true"
      >
        {Array.from(
          { length: groupCount },
          (_, groupIndex) => (
            <path
              key={groupIndex}
              d={buildGroupPath(groupIndex)}
              style={{ "--stagger": groupIndex / groupCount }}
            />
          ),
        )}
      </svg>
      <figcaption class="muted">
        {t("bill.strokes", {
          count: operationsPerMark,
          each: formatNumber(operationsPerMark),
          all: formatNumber(count),
        })}
      </figcaption>
    </figure>
  );
}
