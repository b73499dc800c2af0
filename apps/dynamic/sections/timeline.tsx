import { useMemo } from "preact/hooks";
import type { TimelineItem } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { useWindow } from "../parts/window.tsx";
import { css, markColour } from "../visuals/colour.ts";
import { extentOf, percent, shareOf } from "../visuals/numbers.ts";
import { Nothing } from "../visuals/parts.tsx";
import { momentOf, ticksOf } from "../visuals/time-axis.ts";
import styles from "../visuals/timeline.lazy.css";
import { t } from "../visuals/words.ts";
import { language } from "../words/language.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

/** The first readable start decides whether the axis is of dates, times of day or numbers. */
function arrange(items: TimelineItem[]) {
  const starts = items.map(({ start }) => momentOf(start));
  const kind = starts.find(Boolean)?.kind ?? "number";
  const zone = starts.find((moment) => moment?.zone)?.zone;
  const place = (value: unknown) => {
    const moment = momentOf(value, zone);
    return moment?.kind === kind ? moment.at : null;
  };
  const groups = new Map([["", 0]]);
  const rows = items.map((item) => {
    const group = item.group ?? "";
    if (!groups.has(group)) groups.set(group, groups.size);
    const isPoint = textOf(item.end) === "";
    const [from, to] = [place(item.start), place(isPoint ? item.start : item.end)];
    return { item, group, rank: groups.get(group) ?? 0, isPoint, from, to };
  });
  const extent = extentOf(rows.flatMap(({ from, to }) => [from, to])) ?? { low: 0, high: 0 };
  return { kind, zone, extent, rows: rows.sort((a, b) => a.rank - b.rank) };
}

export function TimelineSection({ section }: SectionProps<"timeline">) {
  const { kind, zone, extent, rows } = useMemo(() => arrange(section.items ?? []), [section.items]);
  const { count, more } = useWindow(rows.length);
  if (rows.length === 0) return <Nothing />;
  const ticks = ticksOf(kind, extent, 5, language.value, zone).map(({ at, label }) => {
    const share = shareOf(at, extent);
    // A label at either end stays inside the track.
    return { label, left: percent(share), translate: share < 0.06 ? "0" : share > 0.94 ? "-100%" : "-50%" };
  });
  return (
    <div class="timeline">
      <div class="timeline-row" aria-hidden="true">
        {zone && <span class="help">UTC{zone.replace("Z", "")}</span>}
        <div class="timeline-track help">
          {ticks.map(({ label, ...style }) => (
            <span style={style}>{label}</span>
          ))}
        </div>
      </div>
      <ul>
        {rows.slice(0, count).map(({ item, group, isPoint, from, to }, place) => {
          const span = extentOf([from, to]);
          const fault = from === null || to === null ? t("offAxis") : to < from && t("backwards");
          return (
            <li>
              {group && group !== rows[place - 1]?.group && <p class="timeline-group">{group}</p>}
              <div class="timeline-row">
                <div class="timeline-text">
                  <p>{item.label}</p>
                  <p class="help">{textOf(item.start) + (isPoint ? "" : ` – ${textOf(item.end)}`)}</p>
                  {fault && <p class="fault">{fault}</p>}
                </div>
                <div class="timeline-track">
                  {ticks.map(({ left }) => (
                    <i style={{ left }} />
                  ))}
                  {span && (
                    <div
                      class="timeline-bar"
                      data-point={span.low === span.high || undefined}
                      style={{
                        left: percent(shareOf(span.low, extent)),
                        width: percent(shareOf(span.high, extent) - shareOf(span.low, extent)),
                        backgroundColor: css(markColour(item.color)),
                      }}
                    />
                  )}
                </div>
              </div>
            </li>
          );
        })}
      </ul>
      {more}
    </div>
  );
}
