import type { ComponentType } from "preact";
import type { Section } from "../../../sdk/src/state.ts";
import { onDemand } from "../parts/on-demand.tsx";
import { FormSection } from "./form.tsx";
import type { SectionProps } from "./index.tsx";
import { ItemsSection } from "./items.tsx";
import { TextSection } from "./text.tsx";

/** Only what a plain form needs is in the first download. */
export const components: { [Type in Section["type"]]: ComponentType<SectionProps<Type>> } = {
  form: FormSection,
  items: ItemsSection,
  text: TextSection,
  actions: () => null,
  code: onDemand(async () => (await import("./code.tsx")).CodeSection),
  diff: onDemand(async () => (await import("./diff.tsx")).DiffSection),
  table: onDemand(async () => (await import("./table.tsx")).TableSection),
  log: onDemand(async () => (await import("./log.tsx")).LogSection),
  progress: onDemand(async () => (await import("./progress.tsx")).ProgressSection),
  tabs: onDemand(async () => (await import("./tabs.tsx")).TabsSection),
  metric: onDemand(async () => (await import("./metric.tsx")).MetricSection),
  chart: onDemand(async () => (await import("./chart.tsx")).ChartSection),
  heatmap: onDemand(async () => (await import("./heatmap.tsx")).HeatmapSection),
  timeline: onDemand(async () => (await import("./timeline.tsx")).TimelineSection),
  network: onDemand(async () => (await import("./network.tsx")).NetworkSection),
  tree: onDemand(async () => (await import("./tree.tsx")).TreeSection),
  image: onDemand(async () => (await import("./image.tsx")).ImageSection),
  html: onDemand(async () => (await import("./html.tsx")).HtmlSection),
};
