// The next run's draw mode: planned to fit the time, as in the original workshop, or from a custom start
// line.
import { COEFFICIENT_NAMES, formatEquation } from "../../i18n/equation.ts";
import { formatDecimal, formatNumber } from "../../i18n/format.ts";
import { getLabelName } from "../../i18n/names.ts";
import { parseNumber } from "../../i18n/number-text.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { DurationEstimate, LineText, Thread } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { Field } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { NumberField } from "../../ui/number-field.tsx";
import { OptionGroup } from "../../ui/option-group.tsx";
import { Select } from "../../ui/select.tsx";
import { hasJobFailed } from "../room/failed-jobs.tsx";

type DrawMode = "planned" | "original" | "own";

const PUBLISHED_LINE: LineText = ["1", "-1", "0"];
const SWAPPED_LINE: LineText = ["-1", "1", "0"];
const PUBLISHED_RATE = "0.1";
const DEFAULT_CORRECTION_COUNT = 6;
const CORRECTION_COUNT_PRESETS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30];

const RATE_INDEX = 3;
const PLAIN_DECIMAL = { useGrouping: false, maximumFractionDigits: 12 };

/** Return a preview of the line in the typed `coefficients`, without pins, or null if one is not a number. */
function buildPreviewThread(coefficients: string[]): Thread | null {
  const numbers = coefficients.map(parseNumber);
  const line = numbers.map((value) => value.toLocaleString("en", PLAIN_DECIMAL)) as LineText;
  return numbers.every(Number.isFinite) ? { line, pins: [], upright: false } : null;
}

/**
 * Hold the draw mode and the typed line and rate. Drafts are scoped to one mode, so a hidden field is
 * never sent.
 */
export function useDrawSettings() {
  const { dispatchCommand } = useSession();
  const { code } = useSection("room");
  const { rate, thread: plannedThread } = useSection("bag");
  const { corrections, laid, obstacle } = useSection("setup");
  const [isCustomChosen, setCustomChosen] = useDraft("own-thread", code, false);
  const originalLine = [PUBLISHED_LINE, SWAPPED_LINE].find((line) => line.join() === laid.line.join());
  const isPlannable = obstacle !== "needs-budget";
  const mode: DrawMode = corrections !== null && isPlannable
    ? "planned"
    : originalLine && rate === PUBLISHED_RATE && !isCustomChosen
    ? "original"
    : "own";
  const storedValues = [...laid.line, rate].map(formatDecimal);
  const [values, setValues] = useDraft("thread", `${code}/${mode}/${storedValues}`, storedValues);
  const isChanged = values.some((text, index) => text !== storedValues[index]);
  const typedLine = values.slice(0, RATE_INDEX) as LineText;
  const setOriginalLine = (line: LineText) =>
    dispatchCommand({ type: "lay-thread", line, rate: PUBLISHED_RATE });
  return {
    mode,
    originalLine,
    isPlannable,
    values,
    isChanged,
    /** The line that the run would start from, or null while that is not known. */
    thread: mode === "planned"
      ? (isChanged ? null : plannedThread)
      : isChanged
      ? buildPreviewThread(typedLine)
      : laid,
    setOriginalLine,
    setValue: (index: number, text: string) =>
      setValues((current) => Object.assign([...current], { [index]: text })),
    async submitLine(swap = false) {
      const isDone = await dispatchCommand({
        type: "lay-thread",
        line: typedLine,
        rate: values[RATE_INDEX],
        swap,
      });
      if (isDone) setValues(() => storedValues);
      return isDone;
    },
    setMode(newMode: DrawMode) {
      if (newMode === mode) return;
      setValues(() => storedValues);
      setCustomChosen(() => newMode === "own");
      if (newMode === "original") setOriginalLine(originalLine ?? PUBLISHED_LINE);
      dispatchCommand({
        type: "plan-for",
        corrections: newMode === "planned" ? corrections ?? DEFAULT_CORRECTION_COUNT : null,
      });
    },
  };
}

export type DrawSettings = ReturnType<typeof useDrawSettings>;

export function DrawSettingsForm({ settings }: { settings: DrawSettings }) {
  const { view, dispatchCommand } = useSession();
  const { graph } = useSection("bag");
  const { corrections, obstacle, right } = useSection("setup");
  const { ready, plan } = useSection("outlook");
  const { mode, originalLine, isPlannable, isChanged, setOriginalLine, setMode } = settings;
  const modes: DrawMode[] = isPlannable ? ["planned", "original", "own"] : ["original", "own"];
  const zoneValues = { zone: getLabelName(graph, 1, "zone") };
  return (
    <>
      <OptionGroup
        label={t("draws.title")}
        value={mode}
        options={modes.map((option) => [option, t(`draws.${option}`)])}
        onSelect={setMode}
      />
      {mode === "planned" && (
        <>
          <Select
            label={t("draws.time-for")}
            value={corrections!}
            options={[...new Set([...CORRECTION_COUNT_PRESETS, corrections!])].map((
              count,
            ) => [count, t("draws.corrections", { count })])}
            onSelect={(corrections) => dispatchCommand({ type: "plan-for", corrections })}
          />
          <ThreadForm settings={settings} />
          {!obstacle && !isChanged && !hasJobFailed(view, "plan") && (
            <p class={ready && !plan ? "callout" : undefined}>
              {plan
                ? t("draws.plan", { count: plan.corrections, minutes: plan.minutes })
                : t(ready ? "draws.no-plan" : "draws.planning")}
            </p>
          )}
        </>
      )}
      {mode === "original" && (
        <>
          <p>{t("draws.which-side")}</p>
          <OptionGroup
            label={t("draws.which-side")}
            value={originalLine}
            options={[[PUBLISHED_LINE, t("draws.published", zoneValues)], [
              SWAPPED_LINE,
              t("draws.swapped", zoneValues),
            ]]}
            onSelect={setOriginalLine}
          />
        </>
      )}
      {mode === "own" && <ThreadForm settings={settings} />}
      {mode !== "planned" && !isChanged && graph.cards.length > 0 && (
        <p class="muted">{t("run.right", { right, count: graph.cards.length })}</p>
      )}
      {!isChanged && <ForecastNote />}
    </>
  );
}

/** A plan chooses its own start line, so only the rate can be typed for one. */
function ThreadForm(
  { settings: { mode, values, isChanged, setValue, submitLine } }: { settings: DrawSettings },
) {
  const hasLine = mode === "own";
  return (
    <Form className="row fields" onSubmit={submitLine}>
      {[...COEFFICIENT_NAMES, t("setup.rate")].map((label, index) =>
        (hasLine || index === RATE_INDEX) && (
          <Field key={label} label={label}>
            <NumberField
              id={`thread-${index}`}
              value={values[index]}
              onTextChange={(text) => setValue(index, text)}
            />
          </Field>
        )
      )}
      {hasLine && <Button onPress={() => submitLine(true)}>{t("setup.swap")}</Button>}
      {isChanged && (
        <button type="submit" class="primary">{t(hasLine ? "setup.lay" : "setup.use-rate")}</button>
      )}
    </Form>
  );
}

function ForecastNote() {
  const { view } = useSession();
  const outlook = useSection("outlook");
  if (!outlook.forecast) return null;
  const { p10, median, p90 } = outlook.forecast;
  const formatEstimate = ({ corrections, minutes, at_least }: DurationEstimate) =>
    t(at_least ? "forecast.at-least" : "forecast.effort", {
      corrections: formatNumber(corrections),
      minutes: formatNumber(minutes),
    });
  return (
    <p class="muted forecast">
      {t("forecast.text", {
        line: formatEquation(getSection(view, "setup").laid.line),
        p10: formatEstimate(p10),
        median: formatEstimate(median),
        p90: formatEstimate(p90),
      })}
    </p>
  );
}
