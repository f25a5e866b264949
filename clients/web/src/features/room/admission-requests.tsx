// Requests that need the host's approval: claims to an existing seat, and players who joined during a round.
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { ListedSeat } from "../../protocol.gen.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { listPlayers } from "./members.ts";

const describeTeam = ({ team }: ListedSeat) => team === null ? t("oracle.title") : t("team.name", { team });

export function AdmissionRequests() {
  const { view, dispatchCommand } = useSession();
  const { claims, waiting } = useSection("arrivals");
  if (!claims.length && !waiting.length) return null;
  const onlineSeats = listPlayers(getSection(view, "roster")).filter(({ online }) => online).map(({ seat }) =>
    seat
  );
  const answerClaim = (claim: number, accepted: boolean) =>
    dispatchCommand({ type: "answer-claim", claim, accepted });
  const admitPlayer = ({ seat }: ListedSeat) => dispatchCommand({ type: "admit-player", seat });
  // "Accept all" excludes a seat that is online or that several devices claim: each needs a separate
  // decision.
  const uncontestedClaims = claims.filter(([, { seat }]) =>
    !onlineSeats.includes(seat) && claims.filter(([, otherSeat]) => otherSeat.seat === seat).length === 1
  );
  return (
    <section class="panel stack admission-requests" aria-label={t("arrivals.title")} aria-live="polite">
      {uncontestedClaims.length > 1 && (
        <Button
          variant="primary"
          onPress={() => Promise.all(uncontestedClaims.map(([claim]) => answerClaim(claim, true)))}
        >
          {t("arrivals.accept-all", { count: uncontestedClaims.length })}
        </Button>
      )}
      {waiting.length > 1 && (
        <Button onPress={() => Promise.all(waiting.map(admitPlayer))}>
          {t("arrivals.admit-all", { count: waiting.length })}
        </Button>
      )}
      <ul>
        {claims.map(([claim, seat]) => (
          <li key={claim} class="row space-between">
            <p>
              {t("arrivals.claim", { claim, name: `\u2068${seat.name}\u2069`, team: describeTeam(seat) })}
              {" "}
              {onlineSeats.includes(seat.seat) && <mark>{t("arrivals.in-use")}</mark>}
            </p>
            <div class="row">
              <Button
                variant="primary"
                label={t("arrivals.accept-named", { claim, name: seat.name })}
                onPress={() => answerClaim(claim, true)}
              >
                {t("arrivals.accept")}
              </Button>
              <Button
                variant="quiet"
                label={t("arrivals.refuse-named", { claim })}
                onPress={() => answerClaim(claim, false)}
              >
                {t("arrivals.refuse")}
              </Button>
            </div>
          </li>
        ))}
        {waiting.map((seat) => (
          <li key={-seat.seat} class="row space-between">
            <p>{t("arrivals.waiting", { name: `\u2068${seat.name}\u2069`, team: describeTeam(seat) })}</p>
            <Button label={t("arrivals.admit-named", { name: seat.name })} onPress={() => admitPlayer(seat)}>
              {t("arrivals.admit")}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
