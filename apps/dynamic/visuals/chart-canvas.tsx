import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  DoughnutController,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "./words.ts";

Chart.register(BarController, DoughnutController, LineController, CategoryScale, LinearScale, Filler, Tooltip);
Chart.register(ArcElement, BarElement, LineElement, PointElement);

/** Redraws in place. A chart cannot change its type, so make that the key. */
export function ChartCanvas({ config }: { config: ChartConfiguration }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart | undefined>(undefined);
  useLayoutEffect(() => {
    if (chart.current) Object.assign(chart.current, { data: config.data, options: config.options }).update();
    else chart.current = new Chart(canvas.current as HTMLCanvasElement, config);
  }, [config]);
  useLayoutEffect(() => () => chart.current?.destroy(), []);
  return <canvas ref={canvas} role="img" aria-label={t("drawing")} />;
}
