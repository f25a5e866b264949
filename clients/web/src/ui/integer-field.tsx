// A number field for a whole number in a range.
import { useLayoutEffect } from "preact/hooks";
import { t } from "../i18n/translate.ts";
import { NumberField } from "./number-field.tsx";

type Props = Parameters<typeof NumberField>[0] & { min: number; max: number };

/** Blocks the submission of its form unless `value` is blank or an integer from `min` to `max`. */
export function IntegerField({ min, max, ...fieldProps }: Props) {
  const { id, value } = fieldProps;
  const isValid = /^\s*\d*\s*$/.test(value) && (!value.trim() || min <= +value && +value <= max);
  const message = isValid ? "" : t("number.range", { min, max });
  useLayoutEffect(() => (document.getElementById(id) as HTMLInputElement).setCustomValidity(message), [
    message,
  ]);
  return <NumberField {...fieldProps} />;
}
