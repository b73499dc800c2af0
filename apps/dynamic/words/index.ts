import { en } from "./en.ts";

export type Word = keyof typeof en;

export const isWord = (key: string): key is Word => Object.hasOwn(en, key);

export const t = (word: Word, values: Record<string, string | number> = {}): string =>
  en[word].replace(/\{(\w+)\}/g, (_, name: string) => values[name]?.toLocaleString() ?? "");
