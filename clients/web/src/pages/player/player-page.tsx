// A player's page: the join form, and then the screen for the player's seat.
import { useEffect, useState } from "preact/hooks";
import { localStore } from "../../browser/storage.ts";
import { describeRefusal } from "../../i18n/refusals.ts";
import { t } from "../../i18n/translate.ts";
import { getSection } from "../../net/sections.ts";
import type { Refusal } from "../../protocol.gen.ts";
import { useDraft } from "../../state/drafts.ts";
import { forgetSeat, useSeatToken } from "../../state/seat-token.ts";
import { SessionProvider, useSession } from "../../state/session.tsx";
import { Button } from "../../ui/button.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { TextField } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { LazyActivity } from "../../ui/lazy-activity.tsx";
import { usePrefetchBundle } from "../../ui/lazy-bundle.tsx";
import { JoinCodePage } from "./join-code-page.tsx";
import { TeamScreen } from "./team-screen.tsx";

export function PlayerPage({ code }: { code: string }) {
  const token = useSeatToken(code);
  const renderRejection = (refusal: Refusal) =>
    refusal.code === "removed" || refusal.code === "handed-over"
      ? (
        <CenteredLayout>
          <h1>{describeRefusal(refusal)}</h1>
          <Button onPress={() => forgetSeat(code)}>{t("join.again")}</Button>
        </CenteredLayout>
      )
      : <JoinCodePage refusal={refusal} initialCode={code} />;
  return (
    <SessionProvider credentials={{ role: "player", code, token }} renderRejection={renderRejection}>
      <SeatRouter />
    </SessionProvider>
  );
}

function SeatRouter() {
  const { view } = useSession();
  const { seat } = view;
  useEffect(() => seat && localStore.set("last-workshop", getSection(view, "room").code), [seat?.seat]);
  usePrefetchBundle("activities", !!seat);
  if (!seat) return <JoinForm />;
  return seat.team === null
    ? <LazyActivity render={({ OracleScreen }) => <OracleScreen />} />
    : <TeamScreen />;
}

function JoinForm() {
  const { view, dispatchCommand } = useSession();
  const [name, setName] = useDraft("name", "", "");
  const [isReturning, setReturning] = useState(Boolean(view.claim?.seat));
  if (isReturning && view.claim) {
    return (
      <CenteredLayout>
        <LazyActivity render={({ SeatClaim }) => <SeatClaim onBack={() => setReturning(false)} />} />
      </CenteredLayout>
    );
  }
  return (
    <CenteredLayout>
      <h1 dir="auto">{getSection(view, "room").title || t("join.prompt")}</h1>
      <p class={getSection(view, "room").locked ? "notice" : undefined}>
        {t(getSection(view, "room").locked ? "refusal.locked" : "join.about")}
      </p>
      <Form className="stack" onSubmit={() => dispatchCommand({ type: "join", name: name.trim() })}>
        <TextField
          id="name"
          label={t("join.name")}
          placeholder={t("join.name-hint")}
          value={name}
          onTextChange={(text) => setName(() => text)}
        />
        <button type="submit" class="primary">{t("join.join")}</button>
      </Form>
      <Button
        variant="quiet"
        onPress={async () => setReturning(await dispatchCommand({ type: "claim-seat", seat: null }))}
      >
        {t("join.other-device")}
      </Button>
    </CenteredLayout>
  );
}
