// The home page, where a code is typed.
import { useEffect, useState } from "preact/hooks";
import { generateRandomToken } from "../../browser/random-token.ts";
import { localStore } from "../../browser/storage.ts";
import { formatWorkshopCode } from "../../i18n/format.ts";
import { describeRefusal } from "../../i18n/refusals.ts";
import { t } from "../../i18n/translate.ts";
import { BROWSER_ENVIRONMENT } from "../../net/browser-environment.ts";
import { Connection } from "../../net/connection.ts";
import { EMPTY_VIEW } from "../../net/sections.ts";
import { parseWorkshopCode } from "../../net/workshop-code.ts";
import type { Refusal } from "../../protocol.gen.ts";
import { forgetLastWorkshop } from "../../state/seat-token.ts";
import { CenteredLayout } from "../../ui/centered-layout.tsx";
import { Field } from "../../ui/field.tsx";
import { Form } from "../../ui/form.tsx";

export function JoinCodePage({ refusal, initialCode = "" }: { refusal?: Refusal; initialCode?: string }) {
  const [code, setCode] = useState(initialCode);
  const parsedCode = parseWorkshopCode(code);
  const lastWorkshopCode = localStore.get<string>("last-workshop");
  return (
    <CenteredLayout>
      <h1>{t("welcome.prompt")}</h1>
      {refusal && <p class="notice" role="alert">{describeRefusal(refusal)}</p>}
      <Form className="stack" onSubmit={() => parsedCode && location.assign(parsedCode)}>
        <Field label={t("welcome.code")}>
          <input
            class="code"
            required
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        </Field>
        <button type="submit" class="primary">{t("welcome.enter")}</button>
      </Form>
      {lastWorkshopCode && lastWorkshopCode !== initialCode && <ReturnLink code={lastWorkshopCode} />}
      <a href="host">{t("welcome.host")}</a>
    </CenteredLayout>
  );
}

/** Links to workshop `code` once the server has confirmed that it still exists. */
function ReturnLink({ code }: { code: string }) {
  const [exists, setExists] = useState(false);
  useEffect(() => {
    // A random token is used, since the seat's token would mark the player as present.
    const connection = new Connection(
      { role: "player", code, token: generateRandomToken(16) },
      BROWSER_ENVIRONMENT,
    );
    connection.onChange = () => {
      if (connection.fatalRefusal?.code === "unknown-workshop") forgetLastWorkshop(code);
      if (connection.view === EMPTY_VIEW) return;
      setExists(true);
      connection.close();
    };
    return () => connection.close();
  }, [code]);
  return exists
    ? <a class="button" href={code}>{t("welcome.back", { code: formatWorkshopCode(code) })}</a>
    : null;
}
