// A calculation that yields the team's wrong answer, beside the exact calculation. The team entered only
// the result, so its calculation is inferred.
import { COEFFICIENT_NAMES } from "../../i18n/equation.ts";
import { formatDecimal } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import type { Calculation, Diagnosis } from "../../protocol.gen.ts";
import { DifferenceMark } from "../../ui/difference-mark.tsx";
import { FormattedNumber } from "../../ui/formatted-number.tsx";

const STEPS = ["start", "inputs", "rate", "d", "step", "result"] as const;

export function describeSlips({ slips }: Diagnosis): string {
  return slips.length ? slips.map((slip) => t(`slip.${slip}`)).join(" ") : t("slip.unexplained");
}

function getStepValues(calculation: Calculation, step: typeof STEPS[number]): string[] {
  return step === "d"
    ? [calculation.d > 0 ? "+1" : `${calculation.d}`]
    : step === "rate"
    ? [calculation.rate]
    : calculation[step];
}

export function SlipDiagnosis(
  { diagnosis: { theirs: inferredCalculation, exact } }: { diagnosis: Diagnosis },
) {
  const tables = inferredCalculation
    ? [[t("diagnosis.guess"), inferredCalculation], [t("diagnosis.exact"), exact]] as const
    : [[t("diagnosis.exact"), exact]] as const;
  const isDifferent = (step: typeof STEPS[number], index: number) =>
    inferredCalculation &&
    getStepValues(inferredCalculation, step)[index] !== getStepValues(exact, step)[index];
  // A value that differs only because of an earlier slip is not marked as a slip.
  const isSlip = (step: typeof STEPS[number], index: number) => {
    const hasWrongFactor = isDifferent("inputs", index) || isDifferent("rate", 0) || isDifferent("d", 0);
    return isDifferent(step, index) &&
      !(step === "step"
        ? hasWrongFactor
        : step === "result" && (isDifferent("start", index) || isDifferent("step", index)));
  };
  return (
    <div class="slip-diagnosis">
      {tables.map(([title, calculation]) => (
        <table key={title}>
          <thead>
            <tr>
              <th>{title}</th>
              {COEFFICIENT_NAMES.map((cell) => (
                <th key={cell}>
                  <var>{cell}</var>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {STEPS.map((step) => (
              <tr key={step} class={step}>
                <th scope="row">{t(`diagnosis.${step}`)}</th>
                {getStepValues(calculation, step).map((value, index, stepValues) => {
                  const columnValues = [
                    calculation.start[index],
                    calculation.inputs[index],
                    calculation.step[index],
                    calculation.result[index],
                  ];
                  const text = stepValues.length > 1
                    ? <FormattedNumber value={value} columnValues={columnValues} />
                    : step === "d" && !calculation.d
                    ? t("diagnosis.none")
                    : formatDecimal(value);
                  return (
                    <td key={index} colSpan={3 / stepValues.length}>
                      <DifferenceMark isMarked={calculation === inferredCalculation && isSlip(step, index)}>
                        {text}
                      </DifferenceMark>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
