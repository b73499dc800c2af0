import type { ChartConfiguration, ChartDataset, ScriptableContext } from "chart.js";
import type { ChartOptions, ChartType } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { language } from "../words/language.ts";
import { css, markColour, token } from "./colour.ts";
import { shorten } from "./numbers.ts";
import type { Plot, Series } from "./series.ts";

const controllers = {
  bar: "bar",
  line: "line",
  area: "line",
  sparkline: "line",
  pie: "doughnut",
  donut: "doughnut",
} as const;

export const isRound = (type: ChartType): boolean => controllers[type] === "doughnut";

/** Beyond this many, dots and gaps between marks would hide the marks. */
const crowd = 40;

function datasetOf(type: ChartType, { label, values, color }: Series, nth: number, stacked: boolean): ChartDataset {
  const shared = { label, data: [...values] };
  const colour = markColour(color, nth);
  const crowded = values.length > crowd;
  if (isRound(type)) {
    return {
      ...shared,
      backgroundColor: values.map((_, slice) => css(markColour(slice === 0 ? color : undefined, slice))),
      borderColor: css(token("surface")),
      borderWidth: crowded ? 0 : 2,
      cutout: type === "donut" ? "62%" : 0,
    } as ChartDataset;
  }
  if (type === "bar") {
    const spacing = crowded ? { barPercentage: 1, categoryPercentage: 1 } : { borderRadius: 3 };
    return { ...shared, ...spacing, backgroundColor: css(colour), maxBarThickness: 56 };
  }
  // A point between two gaps has no line to show it.
  const isAlone = (index: number) => (values[index - 1] ?? values[index + 1] ?? null) === null;
  const dotted = !crowded && type !== "sparkline";
  return {
    ...shared,
    borderColor: css(colour),
    backgroundColor: css(colour, 0.16),
    pointBackgroundColor: css(colour),
    borderWidth: 2,
    borderJoinStyle: "round",
    pointRadius: dotted ? 2 : ({ dataIndex }: ScriptableContext<"line">) => (isAlone(dataIndex) ? 2 : 0),
    fill: type === "area" && (stacked && nth > 0 ? "-1" : "origin"),
  };
}

export function configOf(type: ChartType, { labels, series, grid }: Plot, options: ChartOptions): ChartConfiguration {
  const stacked = options.stacked ?? false;
  const line = css(token("line"));
  const ticks = { color: css(token("muted")), font: { family: getComputedStyle(document.body).fontFamily } };
  const axis = { display: type !== "sparkline", stacked };
  const scales = {
    x: {
      ...axis,
      grid: { display: false },
      border: { color: line },
      ticks: {
        ...ticks,
        sampleSize: crowd,
        // Upright labels are skipped when they do not fit, which suits a long run but not a few names.
        maxRotation: labels.length > crowd ? 0 : 60,
        autoSkipPadding: labels.length > crowd ? 24 : 0,
        callback: (index: string | number) => shorten(labels[Number(index)] ?? "", 20),
      },
    },
    y: {
      ...axis,
      beginAtZero: type === "bar" || type === "area",
      grid: { display: options.showGrid ?? true, color: line, drawTicks: false },
      border: { display: false },
      ticks: { ...ticks, padding: 8, maxTicksLimit: 7 },
    },
  };
  return {
    type: controllers[type],
    data: { labels: [...labels], datasets: series.map((one, nth) => datasetOf(type, one, nth, stacked)) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: language.value,
      layout: { padding: 2 },
      interaction: isRound(type) ? { mode: "nearest" } : { mode: "index", intersect: false },
      scales: isRound(type) ? {} : scales,
      plugins: {
        tooltip: {
          boxPadding: 4,
          callbacks: {
            title: ([item]) => shorten(labels[item?.dataIndex ?? 0] ?? "", 40),
            label: ({ dataset, dataIndex, datasetIndex }) =>
              `${shorten(dataset.label ?? "", 24)}: ${textOf(grid.rows[dataIndex]?.[datasetIndex + 1])}`,
          },
        },
      },
    },
  };
}
