// A grid of labelled statistics.
import { formatNumber } from "../i18n/format.ts";

export type Counter = [value: string | number, name: string];

/** Shows each value in large type, with its name below. */
export function Counters({ entries }: { entries: Counter[] }) {
  return (
    <dl class="counters" data-count={entries.length}>
      {entries.map(([value, name]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof value === "number" ? formatNumber(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}
