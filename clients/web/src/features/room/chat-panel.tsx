// The host's panel for reading the teams' chats and sending an announcement.
import { t } from "../../i18n/translate.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CollapsibleSection } from "../../ui/collapsible-section.tsx";
import { ChatComposer, ChatLog } from "./chat.tsx";

export function ChatPanel() {
  const { dispatchCommand } = useSession();
  const chat = useSection("chat");
  const notice = useSection("notice");
  return (
    <CollapsibleSection
      title={t("chat.title")}
      open={chat.messages.length > 0 || notice.text !== ""}
    >
      <ChatLog messages={chat.messages} showsTeams />
      <ChatComposer label={t("chat.everybody")} />
      {notice.text && (
        <div class="callout">
          <bdi>{notice.text}</bdi>
          <Button variant="quiet" onPress={() => dispatchCommand({ type: "say", text: "" })}>
            {t("chat.take-down")}
          </Button>
        </div>
      )}
    </CollapsibleSection>
  );
}
