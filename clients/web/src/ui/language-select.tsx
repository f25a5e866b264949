// The language selector. A borrowed device may be set to a language that the player does not read.
import { manifest } from "../browser/manifest.ts";
import { language, switchLanguage } from "../i18n/locale.ts";
import { t } from "../i18n/translate.ts";

export function LanguageSelect() {
  return (
    <select
      class="language-select"
      aria-label={t("language.choose")}
      value={language}
      onChange={(event) => switchLanguage(event.currentTarget.value)}
    >
      {Object.entries(manifest.languageNames).map(([tag, name]) => (
        <option key={tag} value={tag} lang={tag}>{name}</option>
      ))}
    </select>
  );
}
