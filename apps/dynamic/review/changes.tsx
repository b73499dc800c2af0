import { asJSON, useContent } from "../model/content.ts";
import { Pending } from "../parts/pending.tsx";
import type { Entry } from "./sheet.ts";
import { Review } from "./view.tsx";
import { t } from "./words.ts";

/** A diff, as the server has parsed it. `unnamed` is the path of the entries that have none. */
export function Changes({ pointer, origin, unnamed }: { pointer: string; origin: string; unnamed: string }) {
  const { value, problem } = useContent<Entry[]>(pointer, asJSON);
  if (!value) return <Pending problem={problem} />;
  if (value.length === 0) return <p class="help">{t("noChanges")}</p>;
  return <Review entries={value} origin={origin} unnamed={unnamed} />;
}
