// Player names, marked when the player is offline.

import { t } from "../../i18n/translate.ts";
import type { Member } from "../../protocol.gen.ts";

export function PlayerName({ member }: { member: Member }) {
  return (
    <span class={member.online ? "name" : "name away"}>
      <bdi>{member.name}</bdi>
      {!member.online && <small>{t("member.away")}</small>}
    </span>
  );
}

export function PlayerNameList({ members, maxCount = Infinity }: { members: Member[]; maxCount?: number }) {
  return (
    <ul class="names">
      {members.slice(0, maxCount).map((member) => (
        <li key={member.seat}>
          <PlayerName member={member} />
        </li>
      ))}
      {members.length > maxCount && <li class="muted">+{members.length - maxCount}</li>}
    </ul>
  );
}
