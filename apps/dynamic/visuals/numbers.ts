import { textOf } from "../model/pointer.ts";

/** The finite number that a value is or spells. */
export function numberOf(value: unknown): number | null {
  const text = textOf(value).trim();
  return text !== "" && Number.isFinite(Number(text)) ? Number(text) : null;
}

export interface Extent {
  low: number;
  high: number;
}

export function extentOf(values: (number | null)[]): Extent | undefined {
  const present = values.filter((value) => value !== null);
  if (present.length === 0) return undefined;
  return { low: present.reduce((a, b) => Math.min(a, b)), high: present.reduce((a, b) => Math.max(a, b)) };
}

/** Where a value lies in an extent, from 0 to 1. Halving keeps the widest extent from overflowing. */
export const shareOf = (value: number, { low, high }: Extent): number =>
  high / 2 === low / 2 ? 0.5 : (value / 2 - low / 2) / (high / 2 - low / 2);

export const percent = (share: number): string => `${share * 100}%`;

export const longest = (lists: (readonly unknown[] | undefined)[]): number =>
  lists.reduce((most, list) => Math.max(most, list?.length ?? 0), 0);

export const upTo = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** The label at a place. One that is missing is the place's number. */
export const labelAt = (labels: readonly unknown[] | undefined, index: number): string =>
  textOf(labels?.[index]) || `#${index + 1}`;

/** For a drawing whose table has the whole text. */
export const shorten = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
