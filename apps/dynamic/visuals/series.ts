import type { ChartData, ChartSection } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { labelAt, longest, numberOf, upTo } from "./numbers.ts";
import type { Grid } from "./parts.tsx";
import { t } from "./words.ts";

export interface Series {
  label: string;
  values: (number | null)[];
  color?: string;
}

/** One chart: what is drawn, and the table that it was drawn from. */
export interface Plot {
  grid: Grid;
  labels: string[];
  series: Series[];
  /** Set when the table holds something that the drawing does not. */
  partial: boolean;
}

const seriesName = (index: number) => t("series", { number: index + 1 });

export function gridOf({ labels, datasets }: ChartData): Grid {
  const columns = (datasets ?? []).map(({ values }) => values);
  return {
    head: [t("label"), ...(datasets ?? []).map(({ label }, index) => label || seriesName(index))],
    rows: upTo(longest([labels, ...columns])).map((row) => [labels?.[row], ...columns.map((values) => values?.[row])]),
  };
}

/** What the rows hold beyond the columns comes after them, and is not drawn. */
function plotOfRows(section: ChartSection): Plot {
  const rows: object[] = section.rows ?? [];
  const columns = (section.columns ?? []).map((column) => (typeof column === "string" ? { key: column } : column));
  const rowKeys = rows.flatMap((row) => (Array.isArray(row) ? [] : Object.keys(row)));
  const declared = new Set(columns.map(({ key }) => key));
  const all = [...columns, ...[...new Set(rowKeys)].filter((key) => !declared.has(key)).map((key) => ({ key }))];
  const cells = rows.map((row) => {
    if (Array.isArray(row)) return row;
    const byKey = new Map(Object.entries(row));
    return all.map(({ key }) => byKey.get(key));
  });
  const head = upTo(longest([all, ...cells])).map((index) => {
    const column: { key: string; label?: string } | undefined = all[index];
    return column?.label || column?.key || (index === 0 ? t("label") : seriesName(index - 1));
  });
  return plotOf({ head, rows: cells }, columns.length || head.length);
}

function plotOf(grid: Grid, drawnColumns: number, colours: (string | undefined)[] = []): Plot {
  const names = grid.rows.map(([name]) => name);
  const isLeftOut = (cell: unknown, column: number) =>
    column > 0 && textOf(cell) !== "" && (column >= drawnColumns || numberOf(cell) === null);
  return {
    grid,
    labels: names.map((_, row) => labelAt(names, row)),
    series: grid.head.slice(1, drawnColumns).map((label, index) => ({
      label,
      color: colours[index],
      values: grid.rows.map((row) => numberOf(row[index + 1])),
    })),
    partial: grid.rows.some((row) => row.some(isLeftOut)),
  };
}

/** A section that has both `data` and `rows` gets a chart of each. */
export function plotsOf(section: ChartSection): Plot[] {
  const grid = gridOf(section.data ?? {});
  const colours = section.data?.datasets?.map(({ color }) => color);
  return [plotOf(grid, grid.head.length, colours), plotOfRows(section)].filter(
    ({ labels, series }) => labels.length + series.length > 0,
  );
}
