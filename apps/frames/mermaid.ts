// Draws Mermaid diagrams for the page that holds this frame.
import mermaid from "mermaid";
import type { DiagramRequest, Drawing } from "../dynamic/review/diagram.ts";

let count = 0;

async function draw({ source, dark }: DiagramRequest): Promise<Drawing> {
  try {
    mermaid.initialize({
      startOnLoad: false,
      securityLevel: "strict",
      suppressErrorRendering: true,
      theme: dark ? "dark" : "neutral",
      fontFamily: "system-ui, sans-serif",
    });
    const holder = document.createElement("template");
    holder.innerHTML = (await mermaid.render(`diagram${count++}`, source)).svg;
    // Labels are written as HTML, but an image must be well-formed XML.
    const svg = holder.content.firstElementChild as SVGSVGElement;
    const image = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
    return { image, width: Math.ceil(svg.viewBox.baseVal.width) || undefined };
  } catch (error) {
    return { problem: error instanceof Error ? error.message : String(error) };
  }
}

// The theme is global, so diagrams take turns.
let queue = Promise.resolve();

addEventListener("message", ({ source, data, ports }) => {
  if (source === parent) queue = queue.then(async () => ports[0]?.postMessage(await draw(data)));
});
