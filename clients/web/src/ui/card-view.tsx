// Displays a card: its name, label and coordinates.
import { type Axes, getAxisName, getCardName, getLabelName } from "../i18n/names.ts";
import { t } from "../i18n/translate.ts";
import type { Card, PredictedLabel } from "../protocol.gen.ts";
import { FormattedNumber } from "./formatted-number.tsx";

export const FURNITURE_AXES: Axes = { subject: null, powers: [0, 0] };

export function LabelTag({ graph, label }: { graph: Axes; label: PredictedLabel }) {
  return (
    <bdi class={`label-tag ${label === 1 ? "positive" : label ? "negative" : "neither"}`}>
      {getLabelName(graph, label)}
    </bdi>
  );
}

/** `card.label` is undefined until the object's label is revealed. */
export function CardView(
  { graph, card }: { graph: Axes; card: Omit<Card, "label"> & { label?: PredictedLabel } },
) {
  return (
    <div class="card-view" role="group" aria-label={t("round.card")}>
      <div>
        <h2 dir="auto">{getCardName(card)}</h2>
        {card.label !== undefined && <LabelTag graph={graph} label={card.label} />}
      </div>
      <dl>
        {(["x", "y"] as const).map((axis) => (
          <div key={axis}>
            <dt>
              <bdi>{getAxisName(graph, axis)}</bdi>
            </dt>
            <dd>
              <var>{axis}</var> <FormattedNumber value={card[axis]} columnValues={[card.x, card.y]} />
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
