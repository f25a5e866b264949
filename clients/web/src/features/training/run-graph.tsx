// A run's graph, with its current line and a caption.

import type { ComponentChildren } from "preact";
import { GraphView } from "../../graph/graph-view.tsx";
import { formatEquation } from "../../i18n/equation.ts";
import { t } from "../../i18n/translate.ts";
import type { Run } from "../../net/sections.ts";

type RunGraphProps = { run: Run; isZoomed?: boolean; children?: ComponentChildren };

/** `children` are rendered at the end of the caption. */
export function RunGraph({ run: { board, round }, isZoomed, children }: RunGraphProps) {
  const markedIndices = round.card === null ? [] : [round.card];
  return (
    <figure class="graph-panel">
      <GraphView
        graph={board.graph}
        thread={round.thread}
        previousLines={round.traces}
        markedIndices={markedIndices}
        isZoomed={isZoomed}
      />
      <figcaption class="caption">
        <span class="equation">{formatEquation(round.thread.line)}</span>
        <span class="muted">
          {board.paired && `${t("host.budget-used", { used: round.corrections, count: board.budget! })} `}
          {round.planned && `${t("run.planned")} · `}
          {t("run.right", { right: round.right, count: board.graph.cards.length })}
        </span>
        {children}
      </figcaption>
    </figure>
  );
}
