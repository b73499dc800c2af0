import { words } from "./language.ts";
import { phrases } from "./phrases.ts";

export type Word = keyof typeof phrases;

export const isWord = (key: string): key is Word => Object.hasOwn(phrases, key);

export const t = words(phrases);
