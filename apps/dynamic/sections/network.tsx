import { useId, useMemo } from "preact/hooks";
import type { NetworkEdge, NetworkNode } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { css, markColour, mix, parseColour, token } from "../visuals/colour.ts";
import { type Drawing, layOut, nameOf } from "../visuals/graph-layout.ts";
import styles from "../visuals/network.lazy.css";
import { DataTable, type Grid, Nothing, Scroller } from "../visuals/parts.tsx";
import { t } from "../visuals/words.ts";
import type { SectionProps } from "./index.tsx";

adoptStyles(styles);

/** Below this the text could not be read, so the drawing scrolls instead. */
const leastScale = 0.75;

function gridOf(nodes: NetworkNode[], edges: NetworkEdge[]): Grid {
  const byID = new Map(nodes.map((node) => [textOf(node.id), { name: nameOf(node), targets: [] as string[] }]));
  for (const { from, to, label } of edges) {
    byID.get(textOf(from))?.targets.push(byID.get(textOf(to))?.name + (label ? ` (${label})` : ""));
  }
  const rows = [...byID].map(([id, { name, targets }]) => [name, id, targets.join("\n")]);
  return { head: [t("node"), "ID", t("pointsTo")], rows };
}

export function NetworkSection({ section }: SectionProps<"network">) {
  const [nodes, edges] = [section.nodes ?? [], section.edges ?? []];
  const drawing = useMemo(() => layOut(nodes, edges), [JSON.stringify([nodes, edges])]);
  if (nodes.length === 0) return <Nothing />;
  return (
    <>
      {drawing && (
        <Scroller label={section.title || t("graph")}>
          <Picture drawing={drawing} nodes={nodes} />
        </Scroller>
      )}
      <DataTable grid={gridOf(nodes, edges)} note={drawing ? undefined : t("tooTangled")} wordy />
    </>
  );
}

/** A tint, on which the page's own text colour keeps its contrast. */
function tint(name: string | undefined) {
  if (!parseColour(name)) return {};
  const colour = markColour(name);
  return { stroke: css(colour), fill: css(mix(token("surface"), colour, 0.2)) };
}

function Picture({ drawing, nodes }: { drawing: Drawing; nodes: NetworkNode[] }) {
  const arrowhead = useId();
  return (
    <svg
      class="network"
      role="img"
      aria-label={t("drawing")}
      viewBox={`0 0 ${drawing.width} ${drawing.height}`}
      style={{ maxWidth: `${drawing.width}px`, minWidth: `${drawing.width * leastScale}px` }}
    >
      <marker id={arrowhead} refX="6" refY="3" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0l6 3-6 3z" />
      </marker>
      {drawing.edges.map(({ path }) => (
        <path d={path} marker-end={`url(#${arrowhead})`} />
      ))}
      {drawing.edges.map(
        ({ text, x, y }) =>
          text && (
            <text x={x} y={y}>
              {text}
            </text>
          ),
      )}
      {drawing.nodes.map(({ text, x, y, width, height }, index) => (
        <g transform={`translate(${x} ${y})`}>
          <title>{nameOf(nodes[index] as NetworkNode)}</title>
          <rect x={-width / 2} y={-height / 2} width={width} height={height} rx="6" style={tint(nodes[index]?.color)} />
          <text>{text}</text>
        </g>
      ))}
    </svg>
  );
}
