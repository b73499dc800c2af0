import { textOf } from "../model/pointer.ts";
import { type Extent, numberOf, upTo } from "./numbers.ts";

/** A place on an axis. Dates and times of day are in milliseconds. */
export interface Moment {
  kind: "number" | "date" | "clock";
  at: number;
  /** The offset from UTC, if one was written. */
  zone?: string;
}

const minute = 60_000;
const hour = 60 * minute;
const day = 24 * hour;
const month = 30.44 * day;

const iso = /^(\d{4}-\d\d(?:-\d\d)?)?(?:(?:^|[T ])(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** A time without an offset is read in `zone`, never the browser's, so that everyone sees the same picture. */
export function momentOf(value: unknown, zone = "Z"): Moment | undefined {
  const number = numberOf(value);
  if (number !== null) return { kind: "number", at: number };
  const [, date, time, ownZone] = iso.exec(textOf(value).trim().toUpperCase()) ?? [];
  if (!date && !time) return undefined;
  const fullDate = (date ?? "1970-01").padEnd(10, "-01");
  const at = Date.parse(`${fullDate}T${(time ?? "00:00").replace(/^\d:/, "0$&")}${ownZone ?? zone}`);
  // Date.parse takes 30 February for a day in March.
  if (Number.isNaN(at) || !new Date(fullDate).toISOString().startsWith(fullDate)) return undefined;
  return { kind: date ? "date" : "clock", at, zone: ownZone };
}

export interface Tick {
  at: number;
  label: string;
}

function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

function multiples(step: number, { low, high }: Extent): number[] {
  const first = Math.ceil(low / step);
  return upTo(20)
    .map((index) => (first + index) * step)
    .filter((at) => at <= high);
}

const timeSteps = [
  ...[1, 5, 15, 30].flatMap((count) => [count * 1000, count * minute]),
  ...[1, 2, 3, 6, 12].map((count) => count * hour),
  ...[1, 2, 4, 7, 14].map((count) => count * day),
].sort((a, b) => a - b);

/** About `most` round places within an extent. */
export function ticksOf(kind: Moment["kind"], extent: Extent, most: number, locale: string, zone = "Z"): Tick[] {
  const least = extent.high / most - extent.low / most;
  if (!(least > 0)) return [];
  if (kind === "number") {
    const label = (at: number) => String(Number(at.toPrecision(15)));
    return multiples(roundStep(least), extent).map((at) => ({ at, label: label(at) }));
  }
  const shift = -Date.parse(`1970-01-01T00:00${zone}`);
  const local = { low: extent.low + shift, high: extent.high + shift };
  const tick = (at: number, format: Intl.DateTimeFormatOptions) => ({
    at: at - shift,
    label: new Date(at).toLocaleString(locale, { ...format, timeZone: "UTC", hourCycle: "h23" }),
  });
  const step = timeSteps.find((candidate) => candidate >= least);
  if (step) {
    const clock = { hour: "2-digit", minute: "2-digit", second: step < minute ? "2-digit" : undefined } as const;
    return multiples(step, local).map((at) =>
      tick(at, kind === "date" && at % day === 0 ? { month: "short", day: "numeric" } : clock),
    );
  }
  const months = [1, 2, 3, 6].find((count) => count * month >= least) ?? 12 * Math.ceil(roundStep(least / month / 12));
  return multiples(months, { low: local.low / month - 1, high: local.high / month + 1 })
    .map((count) => Date.UTC(1970, count))
    .filter((at) => at >= local.low && at <= local.high)
    .map((at) => tick(at, { year: "numeric", month: months < 12 ? "short" : undefined }));
}
