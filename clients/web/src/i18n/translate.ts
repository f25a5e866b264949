// Looks up and formats the messages of the current language. All displayed text goes through `t`.
import { manifest, type Message } from "../browser/manifest.ts";
import type { MessageKey } from "../locales/keys.ts";
import { formatDecimal } from "./format.ts";
import { language } from "./locale.ts";

export const catalogue = manifest.messages;
const pluralRules = new Intl.PluralRules(language);

export function addMessages(messages: Record<string, Message>): void {
  Object.assign(catalogue, messages);
}

/**
 * Return the message for `key` with its placeholders filled from `values`. `values.count` selects the plural
 * form.
 */
export function t(key: MessageKey, values: Record<string, string | number> = {}): string {
  const message = catalogue[key] ?? reportMissingMessage(key);
  const template = typeof message === "string"
    ? message
    : message[pluralRules.select(+values.count)] ?? message.other;
  return template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? formatDecimal(`${value}`) : value;
  });
}

/**
 * Report that `key` is in no loaded catalogue part, and return it as fallback text. The error is thrown
 * asynchronously, so that this bug does not interrupt rendering.
 */
function reportMissingMessage(key: string): string {
  setTimeout(() => {
    throw new Error(`message key "${key}" is not in the loaded catalogue`);
  });
  return key;
}

/**
 * Translate `text` if it is the key of a built-in lesson's title or notes. Return a host's text unchanged.
 */
export function translateLessonText(text: string): string {
  return /^(lesson|notes)\./.test(text) && text in catalogue ? t(text as MessageKey) : text;
}
