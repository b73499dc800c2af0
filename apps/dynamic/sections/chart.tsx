import { useMemo } from "preact/hooks";
import type { ChartSection as Spec } from "../../../sdk/src/state.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import styles from "../visuals/chart.lazy.css";
import { ChartCanvas } from "../visuals/chart-canvas.tsx";
import { configOf, isRound } from "../visuals/chart-config.ts";
import { css, markColour, token } from "../visuals/colour.ts";
import { shorten } from "../visuals/numbers.ts";
import { DataTable, Nothing } from "../visuals/parts.tsx";
import { type Plot, plotsOf } from "../visuals/series.ts";
import { t } from "../visuals/words.ts";
import { language } from "../words/language.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

/** The colours repeat after this many. */
const legendLength = 24;
/** A canvas much taller than this is left blank by the browser. */
const greatestHeight = 4000;

export function ChartSection({ section }: SectionProps<"chart">) {
  // Drawing is costly, and most updates of the state are about another section.
  const plots = useMemo(() => plotsOf(section), [JSON.stringify(section), language.value]);
  return plots.length === 0 ? <Nothing /> : plots.map((plot) => <Figure section={section} plot={plot} />);
}

function Figure({ section, plot }: { section: Spec; plot: Plot }) {
  const options = section.options ?? {};
  const asked = section.chartType ?? "bar";
  const needsBars = isRound(asked) && plot.series.some(({ values }) => values.some((value) => (value ?? 0) < 0));
  const type = needsBars ? "bar" : asked;
  const config = useMemo(() => configOf(type, plot, options), [plot, token("surface")]);
  const keys = isRound(type)
    ? plot.labels.map((label, slice) => ({ label, color: slice === 0 ? plot.series[0]?.color : undefined }))
    : plot.series;
  const isSpark = type === "sparkline";
  const height = Math.min(Number(options.height ?? (isSpark ? 56 : 260)), greatestHeight);
  const maxWidth = options.width ? `${Number(options.width)}px` : "none";
  return (
    <>
      <div class="chart-box" style={{ height: `${height}px`, maxWidth }}>
        <ChartCanvas key={config.type} config={config} />
      </div>
      {(options.showLegend ?? (!isSpark || keys.length > 1)) && (
        <ul class="chart-legend help" style={{ maxWidth }}>
          {keys.slice(0, legendLength).map(({ label, color }, nth) => (
            <li>
              <i style={{ backgroundColor: css(markColour(color, nth)) }} />
              {shorten(label, 80)}
            </li>
          ))}
          {keys.length > legendLength && <li>+{keys.length - legendLength}</li>}
        </ul>
      )}
      {needsBars && <p class="help">{t("negativePie")}</p>}
      <DataTable grid={plot.grid} note={plot.partial ? t("undrawn") : undefined} />
    </>
  );
}
