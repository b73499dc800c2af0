import { signal } from "@preact/signals";
import { t } from "./words.ts";

export interface Drawing {
  /** A data URL. As an image, a diagram can run nothing and load nothing. */
  image?: string;
  width?: number;
  problem?: string;
}

export interface DiagramRequest {
  source: string;
  dark: boolean;
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function pageIsDark(): boolean {
  const { colorScheme } = getComputedStyle(document.documentElement);
  return colorScheme.includes("dark") && (darkScheme.matches || !colorScheme.includes("light"));
}

export const isDark = signal(pageIsDark());
const noteTheme = () => (isDark.value = pageIsDark());
darkScheme.addEventListener("change", noteTheme);
new MutationObserver(noteTheme).observe(document.documentElement, { attributes: true });

const patience = 20_000;

let painter: Promise<Window | null> | undefined;

/** Mermaid needs inline styles, and reads what an agent wrote, so it runs in a sandboxed frame. */
function openFrame(): Promise<Window | null> {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.className = "diagram-frame";
  frame.inert = true;
  frame.ariaHidden = "true";
  frame.src = "/_app/frame-mermaid.html";
  document.body.append(frame);
  return new Promise((loaded) => frame.addEventListener("load", () => loaded(frame.contentWindow)));
}

export function drawDiagram(source: string, dark: boolean): Promise<Drawing> {
  painter ??= openFrame();
  const { port1, port2 } = new MessageChannel();
  void painter.then((frame) => frame?.postMessage({ source, dark } satisfies DiagramRequest, "*", [port2]));
  return new Promise((done) => {
    port1.onmessage = ({ data }) => done(data);
    setTimeout(done, patience, { problem: t("diagramLate") });
  });
}
