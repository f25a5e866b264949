// The perceptron as a diagram: inputs, weights, sum and output.
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatDecimal, truncateText } from "../../i18n/format.ts";
import { getLabelName } from "../../i18n/names.ts";
import { t } from "../../i18n/translate.ts";
import type { Graph, LineText, MachineStep } from "../../protocol.gen.ts";

const INPUT_YS = [52, 118, 184];
const [INPUT_X, SUM_X, OUTPUT_X, CENTER_Y] = [36, 250, 372, 118];

/** Without a step, there is no card, and only the weights have values. */
export function PerceptronDiagram(
  { graph, weights, step }: { graph: Graph; weights: LineText; step?: MachineStep },
) {
  const card = step && graph.cards[step.card];
  const inputs = card ? [formatDecimal(card.x), formatDecimal(card.y), "1"] : ["x", "y", "1"];
  const maxWeight = Math.max(1, ...weights.map((weight) => Math.abs(+weight)));
  const getSignClass = (value: number) => value > 0 ? "positive" : value < 0 ? "negative" : "neither";
  const output = step ? getLabelName(graph, step.call) : "?";
  const [a, b, c] = weights.map(formatDecimal);
  const description = t("neuron.description", {
    inputs: inputs.join("; "),
    a,
    b,
    c,
    sum: step ? formatDecimal(step.score) : "?",
    output,
  });
  return (
    <svg class="perceptron-diagram" viewBox="0 0 430 216" role="img" aria-label={description}>
      {([[INPUT_X, "inputs"], [138, "weights"], [SUM_X, "sum"], [OUTPUT_X, "output"]] as const).map((
        [x, part],
      ) => <text key={part} class="caption" x={x} y={14}>{t(`neuron.${part}`)}</text>)}
      {INPUT_YS.map((y, index) => {
        const path = `M${INPUT_X},${y}H150C200,${y} 190,${CENTER_Y} ${SUM_X},${CENTER_Y}`;
        return (
          <g key={index}>
            <path
              class={`weight-edge ${getSignClass(+weights[index])}`}
              d={path}
              stroke-width={1.5 + 9 * Math.abs(+weights[index]) / maxWeight}
            />
            {step && <path key={step.draw} class="pulse" d={path} pathLength={1} />}
            <circle cx={INPUT_X} cy={y} r={27} />
            <text x={INPUT_X} y={y + 6} class={inputs[index].length > 5 ? "small" : undefined}>
              {inputs[index]}
            </text>
            <text class="weight" x={124} y={y - 11}>
              {COEFFICIENT_NAMES[index]} = {truncateText(formatDecimal(weights[index]), 8)}
            </text>
          </g>
        );
      })}
      <path
        class="weight-edge neither"
        d={`M${SUM_X},${CENTER_Y}H${OUTPUT_X - 54}m-9,-7l9,7l-9,7`}
        stroke-width={2}
      />
      <circle cx={SUM_X} cy={CENTER_Y} r={42} />
      <text class="caption" x={SUM_X} y={CENTER_Y - 16}>Σ</text>
      <text x={SUM_X} y={CENTER_Y + 9} class={step && step.score.length > 6 ? "small" : undefined}>
        {step ? truncateText(formatDecimal(step.score), 9) : "?"}
      </text>
      <rect
        class={step && getSignClass(step.call)}
        x={OUTPUT_X - 50}
        y={CENTER_Y - 22}
        width={104}
        height={44}
        rx={6}
      />
      <text x={OUTPUT_X + 2} y={CENTER_Y + 6}>{truncateText(output, 9)}</text>
      {step && (
        <text class="caption" x={OUTPUT_X + 2} y={CENTER_Y + 44}>
          {step.call ? t(step.call > 0 ? "neuron.above" : "neuron.below") : ""}
        </text>
      )}
    </svg>
  );
}
