import { useMemo } from "preact/hooks";
import { textOf } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { css, inkOn, mix, parseColour, type RGB, token } from "../visuals/colour.ts";
import styles from "../visuals/heatmap.lazy.css";
import { extentOf, labelAt, longest, numberOf, shareOf, upTo } from "../visuals/numbers.ts";
import { Nothing, Scroller, useRowWindow } from "../visuals/parts.tsx";
import { t } from "../visuals/words.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

/** Two colours or more. A lone one is faded towards the card for the least value. */
function stopsOf(names: string[]): RGB[] {
  const stops = names.map((name) => parseColour(name)).filter((stop) => stop !== undefined);
  const strongest = stops[0] ?? token("accent-solid");
  return stops.length > 1 ? stops : [mix(token("surface"), strongest, 0.08), strongest];
}

function shade(stops: RGB[], share: number) {
  const place = share * (stops.length - 1);
  const fill = mix(stops[Math.floor(place)] as RGB, stops[Math.ceil(place)] as RGB, place % 1);
  return { backgroundColor: css(fill), color: inkOn(fill) };
}

export function HeatmapSection({ section }: SectionProps<"heatmap">) {
  const values = section.values ?? [];
  const columns = upTo(longest([section.xLabels, ...values]));
  const height = longest([section.yLabels, values]);
  const { count, more } = useRowWindow(height, columns.length);
  const extent = useMemo(() => extentOf(values.flat().map(numberOf)), [values]);
  if (columns.length + height === 0) return <Nothing />;
  const stops = stopsOf(section.colorScale ?? []);
  const written = (number: number) => textOf(values.flat().find((value) => value !== null && Number(value) === number));
  const cell = (value: unknown) => {
    const number = numberOf(value);
    return (
      <td style={extent && number !== null ? shade(stops, shareOf(number, extent)) : {}}>{textOf(value) || "–"}</td>
    );
  };
  return (
    <>
      <Scroller label={section.title || t("heatmap")}>
        <table class="heatmap">
          <thead>
            <tr>
              <td />
              {columns.map((column) => (
                <th scope="col">
                  <div>{labelAt(section.xLabels, column)}</div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {upTo(Math.min(count, height)).map((row) => (
              <tr>
                <th scope="row">
                  <div>{labelAt(section.yLabels, row)}</div>
                </th>
                {columns.map((column) => cell(values[row]?.[column]))}
              </tr>
            ))}
          </tbody>
        </table>
        {more}
      </Scroller>
      {extent && extent.low < extent.high && (
        <p class="heatmap-key help">
          {written(extent.low)}
          <i style={{ backgroundImage: `linear-gradient(to right, ${stops.map((stop) => css(stop)).join()})` }} />
          {written(extent.high)}
        </p>
      )}
    </>
  );
}
