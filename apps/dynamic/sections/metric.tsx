import type { MetricCard } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { useWindow } from "../parts/window.tsx";
import styles from "../visuals/metric.lazy.css";
import { extentOf, numberOf, shareOf } from "../visuals/numbers.ts";
import { DataTable, Nothing } from "../visuals/parts.tsx";
import { gridOf } from "../visuals/series.ts";
import { t } from "../visuals/words.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

/** They have no colour: whether up is good depends on what is measured. */
const arrows = { up: "↑", down: "↓", neutral: "→" };

export function MetricSection({ section }: SectionProps<"metric">) {
  const cards = section.cards ?? [];
  const { count, more } = useWindow(cards.length);
  if (cards.length === 0) return <Nothing />;
  const datasets = cards.flatMap(({ label, sparkline }) => (sparkline?.length ? { label, values: sparkline } : []));
  return (
    <>
      <ul class="metrics" style={{ "--columns": String(Number(section.columns ?? Math.min(cards.length, 4))) }}>
        {cards.slice(0, count).map((card) => (
          <Card card={card} />
        ))}
      </ul>
      {more}
      {datasets.length > 0 && <DataTable grid={gridOf({ datasets })} />}
    </>
  );
}

function Card({ card }: { card: MetricCard }) {
  const direction = card.changeDirection;
  return (
    <li>
      <p class="help">{card.label}</p>
      <p>
        <strong>{textOf(card.value) || "–"}</strong> <span class="help">{card.unit}</span>
      </p>
      <p class="metric-change">
        {direction && (
          <span role="img" aria-label={t(direction)}>
            {arrows[direction]}{" "}
          </span>
        )}
        {textOf(card.change)}
      </p>
      <Trend values={(card.sparkline ?? []).map(numberOf)} />
    </li>
  );
}

/** One path, which is not worth the chart library's download. */
function Trend({ values }: { values: (number | null)[] }) {
  const extent = extentOf(values);
  if (!extent) return null;
  const steps = values.map((value, index) => {
    if (value === null) return "";
    const point = `${100 * shareOf(index, { low: 0, high: values.length - 1 })} ${100 - 100 * shareOf(value, extent)}`;
    return (values[index - 1] ?? null) === null ? `M${point}h0` : `L${point}`;
  });
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={t("drawing")}>
      <path d={steps.join("")} />
    </svg>
  );
}
