// The chat log, the message composer, and the player's team chat that combines them.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { revealFocusedField } from "../../a11y/focus.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { ChatMessage } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";

const END_TOLERANCE_PX = 8;

export function ChatLog({ messages, showsTeams }: { messages: ChatMessage[]; showsTeams?: boolean }) {
  const logRef = useRef<HTMLDivElement>(null);
  const latestMessage = messages[messages.length - 1];
  const ownSeat = useSession().view.seat?.seat;
  // These are measured before the new message is rendered, so a reader who has scrolled up keeps their
  // position.
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = logRef.current ?? {};
  const wasAtEnd = scrollHeight - scrollTop - clientHeight < END_TOLERANCE_PX;
  useLayoutEffect(() => {
    if (wasAtEnd || latestMessage?.seat === ownSeat) {
      logRef.current!.scrollTo(0, logRef.current!.scrollHeight);
    }
    // A growing log can push the focused message field out of the viewport.
    if (document.activeElement?.id === "message") revealFocusedField();
  }, [latestMessage?.id]);
  // The log is rendered even when empty; otherwise screen readers would not announce the first message.
  return (
    <div
      class="chat-log"
      role="log"
      aria-label={t("chat.log")}
      tabIndex={messages.length ? 0 : undefined}
      ref={logRef}
    >
      {messages.map(({ id, team, name, text }) => (
        <p key={id}>
          {showsTeams && <span class="muted">{`${t("team.name", { team })} · `}</span>}
          <b>
            <bdi>{name}</bdi>
          </b>{" "}
          <bdi>{text}</bdi>
        </p>
      ))}
    </div>
  );
}

export function ChatComposer({ label }: { label: string }) {
  const { dispatchCommand } = useSession();
  const room = useSection("room");
  const [text, setText] = useDraft("message", room.code, "");
  const sendMessage = async () =>
    text.trim() && await dispatchCommand({ type: "say", text }) &&
    setText((current) => current === text ? "" : current);
  return (
    <Form className="chat-composer" onSubmit={sendMessage}>
      <TextField id="message" label={label} value={text} onTextChange={(newText) => setText(() => newText)} />
      <button type="submit">{t("chat.send")}</button>
    </Form>
  );
}

/** The chat is at the bottom of the page, so a team-mate's new message is also shown as a toast at the top. */
export function TeamChat() {
  const { view } = useSession();
  const { chat } = view;
  const messages = chat?.messages ?? [];
  const latestMessage = messages[messages.length - 1];
  const [initialMessageId] = useState(latestMessage?.id);
  return (
    <div class="panel stack chat">
      <ChatLog messages={messages} />
      <ChatComposer label={t("chat.team")} />
      {latestMessage && latestMessage.id !== initialMessageId &&
        latestMessage.seat !== getSection(view, "seat").seat && (
        <p key={latestMessage.id} class="chat-toast" aria-hidden="true">
          <b>
            <bdi>{latestMessage.name}</bdi>
          </b>{" "}
          <bdi>{latestMessage.text}</bdi>
        </p>
      )}
    </div>
  );
}
