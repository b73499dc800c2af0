import type { Rig } from "./rig.ts";

export type Scenario = (rig: Rig) => Promise<void>;

const quantile = (samples: number[], q: number) =>
  samples.toSorted((a, b) => a - b)[Math.ceil(q * samples.length) - 1] ?? Number.NaN;
const figure = (value: number) => value.toFixed(value < 100 ? 1 : 0);

export function heading(): void {
  console.log(
    "| Step | Median | 95th percentile | Floor | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: | --- |",
  );
}

type Probe = (run: number) => Promise<number>;

interface Step {
  runs: number;
  target?: string;
  unit?: string;
  measure: Probe;
  /** Run in turn with measure, so that both meet the same noise. */
  floor?: Probe;
}

/** Prints one row. A first run, which warms the caches, is left out. */
export async function step(name: string, { runs, target = "", unit = "ms", measure, floor }: Step): Promise<void> {
  const samples: number[] = [];
  const floors: number[] = [];
  for (let run = 0; run <= runs; run++) {
    const [base, sample] = [await floor?.(run), await measure(run)];
    if (run > 0) samples.push(sample);
    if (run > 0 && base !== undefined) floors.push(base);
  }
  const median = quantile(samples, 0.5);
  const base = quantile(floors, 0.5);
  const compared = floor ? [`${figure(base)} ${unit}`, (median / base).toFixed(2)] : ["", ""];
  console.log(
    `| ${[name, `${figure(median)} ${unit}`, `${figure(quantile(samples, 0.95))} ${unit}`, ...compared, target].join(" | ")} |`,
  );
}
