// The host's message to the whole room.

import { t } from "../../i18n/translate.ts";
import { useSection } from "../../state/session.tsx";

export function HostAnnouncement() {
  const { id, text } = useSection("notice");
  return (
    <div aria-live="polite" class="announcement">
      {text && (
        <p key={id} class="notice">
          <b>{t("chat.host")}</b> <bdi>{text}</bdi>
        </p>
      )}
    </div>
  );
}
