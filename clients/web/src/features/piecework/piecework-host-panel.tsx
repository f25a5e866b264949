// The host's screen: the projector's scene, and the controls for it.
import { t } from "../../i18n/translate.ts";
import { useDraft } from "../../state/drafts.ts";
import { useSection, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { PageHeading } from "../../ui/page-heading.tsx";
import { Select } from "../../ui/select.tsx";
import { PieceworkScene } from "./piecework-scene.tsx";

const OFFER_SECONDS = [4, 6, 10, 20];

export function PieceworkHostPanel() {
  return (
    <>
      <MarketControls />
      <PieceworkScene />
    </>
  );
}

function MarketControls() {
  const { view, dispatchCommand } = useSession();
  const room = useSection("room");
  const { market } = view;
  const [seconds, setSeconds] = useDraft("offer-seconds", room.code, 6);
  if (market && !market.figures) {
    return (
      <PageHeading text={t("market.host.open")}>
        <Button key="close" onPress={() => dispatchCommand({ type: "close-market" })}>
          {t("market.close")}
        </Button>
      </PageHeading>
    );
  }
  return (
    <PageHeading text={t(market ? "market.host.closed" : "market.host.soon")}>
      <div class="row fields market-controls">
        <Select
          label={t("market.offer-lasts")}
          value={seconds}
          options={OFFER_SECONDS.map((count): [number, string] => [count, t("market.seconds", { count })])}
          onSelect={(count) => setSeconds(() => count)}
        />
        <Button variant="primary" onPress={() => dispatchCommand({ type: "open-market", seconds })}>
          {t(market ? "market.reopen" : "market.open")}
        </Button>
      </div>
    </PageHeading>
  );
}
