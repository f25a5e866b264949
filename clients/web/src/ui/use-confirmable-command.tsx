// Commands that the server may refuse as doubtful, and that the user can then resend as confirmed.
import { useState } from "preact/hooks";
import { describeRefusal } from "../i18n/refusals.ts";
import { t } from "../i18n/translate.ts";
import type { Command } from "../protocol.gen.ts";
import { useSession } from "../state/session.tsx";
import { ConfirmPrompt } from "./confirm-prompt.tsx";

type ConfirmableCommand = Extract<
  Command,
  { type: "rule" | "measure" | "index" | "settle" | "add-cards" | "edit-card" }
>;
type ConfirmationOptions = { question?: string; confirmLabel?: string; onDone?: () => void };

const CONFIRMABLE_REFUSAL_CODES = ["inexact-ruling", "implausible", "unlike-measurement"];

/**
 * Return `sendConfirmable`, and the `confirmPrompt` to render while a confirmation is pending. Call
 * `dismissPrompt` when the input that the prompt refers to changes.
 */
export function useConfirmableCommand() {
  const { connection, dispatchCommand, showRefusal } = useSession();
  const [confirmation, setConfirmation] = useState<
    ConfirmationOptions & { command: ConfirmableCommand; question: string }
  >();
  const dismissPrompt = () => setConfirmation(undefined);

  async function sendConfirmable(command: ConfirmableCommand, options: ConfirmationOptions = {}) {
    const reply = await connection.sendCommand(command);
    if (reply.type === "done") options.onDone?.();
    else if (!CONFIRMABLE_REFUSAL_CODES.includes(reply.refusal.code)) showRefusal(reply.refusal);
    else setConfirmation({ command, question: describeRefusal(reply.refusal), ...options });
  }

  async function handleConfirm() {
    if (await dispatchCommand({ ...confirmation!.command, confirmed: true })) confirmation!.onDone?.();
    dismissPrompt();
  }

  const confirmPrompt = confirmation && (
    <ConfirmPrompt
      question={confirmation.question}
      confirmLabel={confirmation.confirmLabel ?? t("query.keep")}
      cancelLabel={t("query.change")}
      onConfirm={handleConfirm}
      onCancel={dismissPrompt}
    />
  );
  return { sendConfirmable, confirmPrompt, dismissPrompt };
}
