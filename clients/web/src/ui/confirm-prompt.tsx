// Inline confirmation of an action that is hard to undo.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../i18n/translate.ts";
import { Button } from "./button.tsx";
import type { Action } from "./use-exclusive-action.ts";

type ConfirmPromptProps = {
  question: string;
  confirmLabel: string;
  cancelLabel?: string;
  onConfirm: Action;
  onCancel: Action;
};

export function ConfirmPrompt(
  { question, confirmLabel, cancelLabel = t("cancel"), onConfirm, onCancel }: ConfirmPromptProps,
) {
  const promptRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => promptRef.current?.querySelector<HTMLElement>(".quiet")?.focus(), []);
  const handleKeyDown = (event: KeyboardEvent) => event.key === "Escape" && onCancel();
  return (
    <div class="callout" role="alertdialog" aria-label={question} ref={promptRef} onKeyDown={handleKeyDown}>
      <p>{question}</p>
      <div class="row">
        <Button variant="primary" onPress={onConfirm}>{confirmLabel}</Button>
        <Button variant="quiet" onPress={onCancel}>{cancelLabel}</Button>
      </div>
    </div>
  );
}

/** A button that calls `onPress` only after the user confirms `question`. */
export function ConfirmButton(
  { label, question, onPress }: { label: string; question: string; onPress: Action },
) {
  const [isPromptOpen, setIsPromptOpen] = useState<boolean>();
  if (!isPromptOpen) {
    return (
      <Button
        variant="quiet"
        focusOnMount={isPromptOpen === false}
        onPress={() => setIsPromptOpen(true)}
      >
        {label}
      </Button>
    );
  }
  const handleConfirm = async () => (await onPress(), setIsPromptOpen(false));
  return (
    <ConfirmPrompt
      question={question}
      confirmLabel={label}
      onConfirm={handleConfirm}
      onCancel={() => setIsPromptOpen(false)}
    />
  );
}
