import { computed, signal } from "@preact/signals";
import { recall, remember } from "../../../sdk/src/storage.ts";

export const languages = { en: "English", ko: "한국어", ja: "日本語", zh: "中文" };
export type Language = keyof typeof languages;

const order = Object.keys(languages) as Language[];
const picked = signal(recall<string>("localStorage", "language"));

/** The state's `locale`. */
export const suggested = signal<string | undefined>(undefined);

/** The person's pick, else the state's, else the browser's. */
export const language = computed(
  () =>
    [picked.value, suggested.value, ...navigator.languages]
      .map((tag) => tag?.split(/[-_]/)[0]?.toLowerCase() as Language)
      .find((name) => order.includes(name)) ?? "en",
);

export function pick(name: Language): void {
  picked.value = name;
  remember("localStorage", "language", name);
}

export type Phrase = readonly [en: string, ko: string, ja: string, zh: string];

/** Makes the t() of one part of the page. A name in braces is filled from `values`. */
export const words =
  <Key extends string>(phrases: Record<Key, Phrase>) =>
  (key: Key, values: Record<string, string | number> = {}): string =>
    (phrases[key][order.indexOf(language.value)] ?? "").replace(
      /\{(\w+)\}/g,
      (_, name: string) => values[name]?.toLocaleString() ?? "",
    );
