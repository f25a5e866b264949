// The screen on which a player claims their seat from another device and waits for the host's approval.
import { t } from "../../i18n/translate.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";

export function SeatClaim({ onBack }: { onBack: () => void }) {
  const { dispatchCommand } = useSession();
  const claimable = useSection("claimable");
  const { claim, seat, declined } = useSection("claim");
  const seats = [...claimable.seats].sort((a, b) => a.name.localeCompare(b.name));
  const claimedSeat = seats.find((candidate) => candidate.seat === seat);
  if (claimedSeat) {
    return (
      <>
        <h1>{t("return.waiting", { name: `\u2068${claimedSeat.name}\u2069` })}</h1>
        <p>{t("return.request", { claim })}</p>
        <Button onPress={() => dispatchCommand({ type: "claim-seat", seat: null })}>
          {t("return.other-name")}
        </Button>
      </>
    );
  }
  return (
    <>
      <h1>{t(seats.length ? "return.pick" : "return.nobody")}</h1>
      {declined && <p class="notice" role="alert">{t("return.declined")}</p>}
      <ul class="claimable-seats">
        {seats.map(({ seat, name, team }) => (
          <li key={seat}>
            <Button onPress={() => dispatchCommand({ type: "claim-seat", seat })}>
              <bdi>{name}</bdi> <small>{team === null ? t("oracle.title") : t("team.name", { team })}</small>
            </Button>
          </li>
        ))}
      </ul>
      <Button variant="quiet" onPress={onBack}>{t("join.again")}</Button>
    </>
  );
}
