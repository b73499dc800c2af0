import { Graph, layout, type Point } from "@dagrejs/dagre";
import type { NetworkEdge, NetworkNode } from "../../../sdk/src/state.ts";
import { textOf } from "../model/pointer.ts";
import { shorten } from "./numbers.ts";

/** A text, and the centre and size of the room that it has. */
export interface Box extends Point {
  text: string;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  nodes: Box[];
  edges: (Box & { path: string })[];
}

export const nameOf = (node: NetworkNode): string => node.label || textOf(node.id);

/** Layout blocks the page, and its time grows with the nodes times the edges that a tree would not have. */
const isAffordable = (nodes: number, edges: number) =>
  nodes <= 300 && edges <= 400 && nodes * (edges - nodes) <= 10_000;

const ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;

function measure(whole: string, padding: number, height: number) {
  const text = shorten(whole, 36);
  return { text, width: ruler.measureText(text).width + padding, height };
}

/** Rounds the corners of a line through some points. */
function pathThrough(points: Point[]): string {
  const steps = points.map(({ x, y }, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return steps.join("");
}

function loopBeside(node: Box, label: Box): Box & { path: string } {
  const side = node.x + node.width / 2;
  return { ...label, x: side + 26 + label.width / 2, y: node.y, path: `M${side} ${node.y - 8}c30 -14 30 30 0 16` };
}

/** Gives nothing for a graph that cannot be laid out in good time. */
export function layOut(nodes: NetworkNode[], edges: NetworkEdge[]): Drawing | undefined {
  // dagre gets numbers, since an id such as __proto__ is not safe as a key.
  const numbers = new Map(nodes.map(({ id }, index) => [textOf(id), String(index)]));
  const labelsByPair = new Map<string, string[]>();
  for (const { from, to, label } of edges) {
    const pair = `${numbers.get(textOf(from))} ${numbers.get(textOf(to))}`;
    if (!labelsByPair.has(pair)) labelsByPair.set(pair, []);
    if (label) labelsByPair.get(pair)?.push(label);
  }
  if (!isAffordable(nodes.length, labelsByPair.size)) return undefined;

  ruler.font = `13px ${getComputedStyle(document.body).fontFamily}`;
  const graph = new Graph().setGraph({ nodesep: 24, ranksep: 36, marginx: 8, marginy: 8 });
  for (const [index, node] of nodes.entries()) graph.setNode(String(index), measure(nameOf(node), 28, 32));
  for (const [pair, labels] of labelsByPair) {
    const [from = "", to = ""] = pair.split(" ");
    graph.setEdge(from, to, labels.length > 0 ? { ...measure(labels.join(", "), 8, 16), labelpos: "c" } : { width: 0 });
  }
  try {
    layout(graph);
  } catch {
    return undefined;
  }
  const arrows = graph.edges().map((pair) => {
    const edge = graph.edge(pair);
    return pair.v === pair.w ? loopBeside(graph.node(pair.v), edge) : { ...edge, path: pathThrough(edge.points) };
  });
  return {
    width: Math.max(graph.graph().width, ...arrows.map(({ x = 0, width }) => x + width / 2)),
    height: graph.graph().height,
    nodes: nodes.map((_, index) => graph.node(String(index))),
    edges: arrows,
  };
}
