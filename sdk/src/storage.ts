import { largeIntegers, parse } from "./json.ts";

type Area = "localStorage" | "sessionStorage";

// Storage can be full or switched off. What it holds then lasts as long as the page.

export function recall<T>(area: Area, key: string): T | undefined {
  try {
    return parse<T | null>(window[area].getItem(`owg:${key}`) ?? "null", largeIntegers) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(area: Area, key: string, value: unknown): void {
  try {
    window[area].removeItem(`owg:${key}`);
    if (value !== undefined) window[area].setItem(`owg:${key}`, JSON.stringify(value));
  } catch {}
}

export function keysUnder(area: Area, prefix: string): string[] {
  try {
    return Object.keys(window[area]).flatMap((key) =>
      key.startsWith(`owg:${prefix}`) ? key.slice("owg:".length) : [],
    );
  } catch {
    return [];
  }
}

/** crypto.randomUUID is missing on a page served over plain HTTP to another machine. */
export const newID = (): string =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
