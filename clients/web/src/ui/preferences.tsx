// The controls for a device's language and theme.
import { switchTheme } from "../browser/theme.ts";
import { t } from "../i18n/translate.ts";
import { LanguageSelect } from "./language-select.tsx";

export function ThemeSwitch() {
  const label = t("theme.switch");
  return <button type="button" class="theme-switch" aria-label={label} title={label} onClick={switchTheme} />;
}

export function Preferences() {
  return (
    <div class="preferences">
      <LanguageSelect />
      <ThemeSwitch />
    </div>
  );
}
