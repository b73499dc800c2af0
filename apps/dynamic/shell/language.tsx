import { t } from "../words/index.ts";
import { type Language, language, languages, pick } from "../words/language.ts";

export const LanguagePicker = () => (
  <select
    class="language"
    aria-label={t("language")}
    value={language.value}
    onChange={(event) => pick(event.currentTarget.value as Language)}
  >
    {Object.entries(languages).map(([code, name]) => (
      <option key={code} value={code} lang={code}>
        {name}
      </option>
    ))}
  </select>
);
