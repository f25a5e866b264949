// Instructions for joining a workshop: a QR code, the address and the workshop code.
import { useEffect, useState } from "preact/hooks";
import { formatWorkshopCode } from "../../i18n/format.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import { useSection, useSession } from "../../state/session.tsx";

const RETRY_DELAY_MS = 1500;

export type JoinAddresses = { home: string; link: string; qr: string; reachable: boolean };

export async function fetchJoinAddresses(page: string): Promise<JoinAddresses> {
  const response = await fetch(
    `invitation/${page}?home=${encodeURIComponent(new URL(".", location.href).href)}`,
  );
  return await response.json();
}

/** Fetch the join addresses, and again on each reconnection, since the server may have changed networks. */
export function useJoinAddresses(): JoinAddresses | undefined {
  const { connection, view } = useSession();
  const [addresses, setAddresses] = useState<JoinAddresses>();
  const [failureCount, setFailureCount] = useState(0);
  useEffect(() => {
    if (!connection.isConnected) return;
    const loadAddresses = () =>
      fetchJoinAddresses(getSection(view, "room").code).then(
        setAddresses,
        () => setFailureCount(failureCount + 1),
      );
    const timer = setTimeout(loadAddresses, failureCount && RETRY_DELAY_MS);
    return () => clearTimeout(timer);
  }, [connection.isConnected, failureCount]);
  return addresses;
}

export function JoinInstructions() {
  const { isReplay } = useSession();
  const { code } = useSection("room");
  const addresses = useJoinAddresses();
  if (isReplay) return null;
  return (
    <div class="join-instructions">
      {addresses?.reachable && <img src={addresses.qr} alt={t("invitation.qr", { link: addresses.link })} />}
      <div>
        <p class="address">{addresses?.home.replace(/^http:\/\//, "")}</p>
        <p class="code">{formatWorkshopCode(code)}</p>
        {addresses?.reachable === false && <p class="muted">{t("invitation.unreachable")}</p>}
      </div>
    </div>
  );
}
