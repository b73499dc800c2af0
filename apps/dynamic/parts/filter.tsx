import { t } from "../words/index.ts";

export const Filter = ({ text, set }: { text: string; set(text: string): void }) => (
  <input
    type="search"
    class="control filter"
    aria-label={t("filter")}
    placeholder={t("filter")}
    value={text}
    onInput={(event) => set(event.currentTarget.value)}
  />
);
