// Checks whether this device can play on this network. It needs no workshop or host key.
import { useEffect, useState } from "preact/hooks";
import { fetchJoinAddresses, type JoinAddresses } from "../../features/room/join-instructions.tsx";
import { t } from "../../i18n/translate.ts";
import { type TransportName, TRANSPORTS } from "../../net/transports.ts";
import { Button } from "../../ui/button.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";

const PING_COUNT = 5;
const PROBE_TIMEOUT_MS = 8000;
const SLOW_ROUND_TRIP_MS = 1000;

/**
 * Return the median round trip in ms, or null on failure. After a timeout, return the slowest of two or
 * more.
 */
function measureRoundTrip(transportName: TransportName): Promise<number | null> {
  return new Promise((resolve) => {
    const roundTripsMs: number[] = [];
    let sentAtMs = performance.now();
    const finishProbe = (result: number | null) => (clearTimeout(timer), transport.close(), resolve(result));
    const timer = setTimeout(
      () => finishProbe(roundTripsMs.length > 1 ? Math.max(...roundTripsMs) : null),
      PROBE_TIMEOUT_MS,
    );
    const transport = TRANSPORTS[transportName]({ type: "ping" }, () => {
      roundTripsMs.push(Math.ceil(performance.now() - sentAtMs));
      if (roundTripsMs.length === PING_COUNT) {
        return finishProbe(roundTripsMs.sort((a, b) => a - b)[PING_COUNT >> 1]);
      }
      sentAtMs = performance.now();
      transport.send({ type: "ping" });
    }, () => finishProbe(null));
  });
}

function canUseLocalStorage(): boolean {
  try {
    localStorage.setItem("perceptron:check", "");
    localStorage.removeItem("perceptron:check");
    return true;
  } catch {
    return false;
  }
}

const isLoopbackHost = () => /^(localhost|.*\.localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);

export function NetworkCheckPage() {
  const [roundTripsMs, setRoundTripsMs] = useState<(number | null)[]>();
  const [addresses, setAddresses] = useState<JoinAddresses>();
  const runProbes =
    () => (setRoundTripsMs(undefined),
      Promise.all([measureRoundTrip("websocket"), measureRoundTrip("polling")]).then(setRoundTripsMs));
  useEffect(() => void (runProbes(), fetchJoinAddresses("check").then(setAddresses, () => {})), []);

  const roundTripMs = roundTripsMs && (roundTripsMs[0] ?? roundTripsMs[1]);
  const verdict = roundTripMs === undefined
    ? "testing"
    : roundTripMs === null
    ? "no"
    : isLoopbackHost()
    ? "here"
    : roundTripMs > SLOW_ROUND_TRIP_MS
    ? "slow"
    : "yes";
  const renderResult = (hasPassed: boolean, text: string) => (
    <li class={hasPassed ? undefined : "failed"}>
      <b aria-hidden="true">{hasPassed ? "✓" : "✗"}</b> {text}
    </li>
  );
  return (
    <CenteredLayout>
      <h1 aria-live="polite">{t(`check.${verdict}`)}</h1>
      {roundTripsMs && (
        <ul class="panel check-results">
          {renderResult(true, t("check.page"))}
          {(["websocket", "polling"] as const).map((transport, index) =>
            renderResult(
              roundTripsMs[index] !== null,
              t(`check.${transport}.${roundTripsMs[index] === null ? "no" : "yes"}`, {
                time: roundTripsMs[index]!,
              }),
            )
          )}
          {renderResult(
            canUseLocalStorage(),
            t(canUseLocalStorage() ? "check.storage.yes" : "check.storage.no"),
          )}
        </ul>
      )}
      {roundTripsMs?.[0] === null && roundTripsMs[1] !== null && <p>{t("check.fallback")}</p>}
      {roundTripsMs && <Button onPress={runProbes}>{t("check.again")}</Button>}
      {addresses && (addresses.reachable
        ? (
          <div class="join-instructions share-link">
            <img src={addresses.qr} alt={t("invitation.qr", { link: addresses.link })} />
            <div>
              <p>{t("check.scan")}</p>
              <p class="address">
                <b>
                  {addresses.home.replace(/^http:\/\//, "")}
                  <wbr />/check
                </b>
              </p>
              <p class="muted">{t("check.if-not")}</p>
            </div>
          </div>
        )
        : <p class="notice">{t("invitation.unreachable")}</p>)}
    </CenteredLayout>
  );
}
