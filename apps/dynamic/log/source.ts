import Anser from "anser";
import type { Page } from "../model/page.ts";

export interface Window {
  total: number;
  from: number;
  lines: string[];
}

/** Where a log's lines come from. A negative `from` asks for the last ones. */
export interface LogSource {
  read(from: number, count: number): Promise<Window>;
  find(sought: string, from: number): Promise<number[]>;
}

export const inState = (lines: string[]): LogSource => {
  // One entry may hold several lines, and every row must be one line high.
  const all = lines.flatMap((line) => line.replace(/\r?\n$/, "").split(/\r?\n/));
  return {
    async read(from, count) {
      const start = from < 0 ? Math.max(0, all.length - count) : from;
      return { total: all.length, from: start, lines: all.slice(start, start + count) };
    },
    async find(sought, from) {
      const holds = (line = "") => Anser.ansiToText(line).toLowerCase().includes(sought.toLowerCase());
      return [...all.keys()].filter((number) => number >= from && holds(all[number]));
    },
  };
};

export const inFile = (page: Page, pointer: string): LogSource => {
  const get = async (query: Record<string, string>) => {
    const response = await page.fetchContent(pointer, query);
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  };
  return {
    read: (from, count) => get({ from: String(from), count: String(count) }),
    find: async (find, from) => (await get({ find, from: String(from) })).matches ?? [],
  };
};
