import type { ComponentChildren } from "preact";
import { t } from "../i18n/translate.ts";
import { Logo } from "./logo.tsx";
import { Preferences } from "./preferences.tsx";

/** The layout of a page with one short form, such as for a workshop code, a name or a host key. */
export function CenteredLayout({ children }: { children: ComponentChildren }) {
  return (
    <main class="centered-layout stack">
      <Logo />
      <p class="wordmark">{t("product")}</p>
      {children}
      <p class="muted credit">{t("credit")}</p>
      <Preferences />
    </main>
  );
}
