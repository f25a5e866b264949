// The host's page: the admin screen without a code, or a workshop's console or printable kit with one.
import { useState } from "preact/hooks";
import { localStore } from "../../browser/storage.ts";
import { PrintableKit } from "../../features/bag/printable-kit.tsx";
import { describeRefusal } from "../../i18n/refusals.ts";
import { t } from "../../i18n/translate.ts";
import type { Refusal } from "../../protocol.gen.ts";
import { SessionProvider } from "../../state/session.tsx";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { Field } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";
import { AdminScreen } from "./admin-screen.tsx";
import { HostConsole } from "./host-console.tsx";

// A link's token is in the URL fragment, which no server or proxy logs. It is removed from the address bar
// immediately, since this screen may be mirrored on the projector.
const fragmentToken = location.hash.slice(1);
history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => location.reload());

export function HostPage({ code, isKit }: { code: string; isKit: boolean }) {
  const storedToken = localStore.get<string>(code ? `host:${code}` : "desk");
  const [token, setToken] = useState(fragmentToken || storedToken);
  const [attemptCount, setAttemptCount] = useState(0);

  function renderRejection(refusal?: Refusal) {
    // A used or mistyped link does not sign out a device that was signed in.
    if (refusal?.code === "wrong-key" && token === fragmentToken && storedToken && storedToken !== token) {
      return void setToken(storedToken);
    }
    if (!code) {
      return (
        <SignInForm
          refusal={refusal}
          onSubmit={(key) => (setToken(key), setAttemptCount(attemptCount + 1))}
        />
      );
    }
    return (
      <CenteredLayout>
        <h1>{refusal && refusal.code !== "wrong-key" ? describeRefusal(refusal) : t("host.no-link")}</h1>
        <a class="button" href="host">{t("host.all")}</a>
      </CenteredLayout>
    );
  }

  if (!token) return <>{renderRejection()}</>;
  return (
    <SessionProvider
      key={attemptCount}
      credentials={{ role: code ? "host" : "desk", code, token }}
      renderRejection={renderRejection}
    >
      {!code ? <AdminScreen /> : isKit ? <PrintableKit /> : <HostConsole token={token} />}
    </SessionProvider>
  );
}

function SignInForm({ refusal, onSubmit }: { refusal?: Refusal; onSubmit: (key: string) => void }) {
  const [key, setKey] = useState("");
  return (
    <CenteredLayout>
      <h1>{t("sign-in.prompt")}</h1>
      {refusal && <p class="notice" role="alert">{describeRefusal(refusal)}</p>}
      <p>
        {t("sign-in.how")} <code>human-perceptron key</code>
      </p>
      <Form className="stack" onSubmit={() => onSubmit(key.trim())}>
        <Field label={t("sign-in.key")}>
          <input
            type="password"
            required
            maxLength={512}
            value={key}
            onInput={(event) => setKey(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" class="primary">{t("sign-in.submit")}</button>
      </Form>
    </CenteredLayout>
  );
}
