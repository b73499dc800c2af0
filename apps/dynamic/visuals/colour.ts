import { signal } from "@preact/signals";

export type RGB = readonly [number, number, number];

/** In the order that series take them. */
const palette = new Map([
  ["blue", "light-dark(#3e63dd, #6d8ef7)"],
  ["orange", "light-dark(#d9701a, #f09a52)"],
  ["green", "light-dark(#2b9358, #4cb97c)"],
  ["purple", "light-dark(#8e4ec6, #b487e3)"],
  ["cyan", "light-dark(#0e94ab, #45bfd4)"],
  ["pink", "light-dark(#d1479b, #e77fbd)"],
  ["yellow", "light-dark(#b88a00, #e2c044)"],
  ["red", "light-dark(#d8434b, #ee7176)"],
]);
const seriesColours = [...palette.values()];

/** What has been resolved in the present theme. Whoever reads it is redrawn when the theme changes. */
const resolved = signal(new Map<string, RGB>());
const forget = () => {
  resolved.value = new Map();
};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", forget);
new MutationObserver(forget).observe(document.documentElement, { attributeFilter: ["data-theme"] });

const probe = document.head.appendChild(document.createElement("meta"));
const pixel = new OffscreenCanvas(1, 1).getContext("2d", {
  willReadFrequently: true,
}) as OffscreenCanvasRenderingContext2D;

/** A colour as it looks on a card. Only these three numbers ever reach a style. */
function resolve(colour: string): RGB {
  const known = resolved.value.get(colour);
  if (known) return known;
  for (const layer of ["var(--surface)", colour]) {
    probe.style.color = layer;
    pixel.fillStyle = getComputedStyle(probe).color;
    pixel.fillRect(0, 0, 1, 1);
  }
  const [red = 0, green = 0, blue = 0] = pixel.getImageData(0, 0, 1, 1).data;
  resolved.value.set(colour, [red, green, blue]);
  return [red, green, blue];
}

export const token = (name: string): RGB => resolve(`var(--${name})`);

export const css = (colour: RGB, opacity = 1): string => `rgba(${colour.join(",")},${opacity})`;

export function mix(from: RGB, to: RGB, share: number): RGB {
  const channel = (index: 0 | 1 | 2) => Math.round(from[index] + (to[index] - from[index]) * share);
  return [channel(0), channel(1), channel(2)];
}

function contrast(...pair: [RGB, RGB]): number {
  const linear = (channel: number) => (channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4);
  const lights = pair.map(([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05);
  return Math.max(...lights) / Math.min(...lights);
}

/** Black or white. One of them always reaches 4.5 to 1. */
export const inkOn = (fill: RGB): string =>
  contrast(fill, [0, 0, 0]) > contrast(fill, [255, 255, 255]) ? "#000" : "#fff";

/** The agent's string, if it is a colour. CSS.supports lets anything through that holds a substitution. */
export function parseColour(name = ""): RGB | undefined {
  const named = palette.get(name.toLowerCase());
  if (named) return resolve(named);
  return CSS.supports("color", name) && !CSS.supports("width", name) ? resolve(name) : undefined;
}

/** The colour of a bar or a line: the agent's, shifted if it would vanish on the card, else the nth of ours. */
export function markColour(name: string | undefined, nth = 0): RGB {
  const lap = Math.floor(nth / palette.size) % 3;
  const colour =
    parseColour(name) ?? mix(resolve(seriesColours[nth % palette.size] as string), token("text"), lap * 0.3);
  return contrast(colour, token("surface")) < 1.5 ? mix(colour, token("text"), 0.35) : colour;
}
