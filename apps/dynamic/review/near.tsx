import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** In pixels from the top of the screen, just under the bars that stick there. */
export const readingLine = 150;

export const topRow = (within: ParentNode): Element | undefined =>
  [...within.querySelectorAll(".review .row")].find((row) => row.getBoundingClientRect().top > readingLine);

/** A row on the screen, and where it must stay while content above it takes the place of a guess. */
let held: { row: Element; top: number } | undefined;

function hold(): void {
  const row = topRow(document);
  const top = row?.getBoundingClientRect().top ?? innerHeight;
  if (row && top < innerHeight) held = { row, top };
}

function release(): void {
  if (!held) return;
  const drift = held.row.isConnected ? held.row.getBoundingClientRect().top - held.top : 0;
  if (Math.abs(drift) >= 1) scrollBy(0, drift);
  // Others that are drawn in the same turn still need it.
  queueMicrotask(() => (held = undefined));
}

const watchers = new WeakMap<Element, (entry: IntersectionObserverEntry) => void>();
const observer = new IntersectionObserver(
  (entries) => {
    for (const entry of entries) watchers.get(entry.target)?.(entry);
  },
  { rootMargin: "1200px 0px" },
);

interface Props {
  /** The height to hold until the real one is known. */
  guess: number;
  /** Drawn at once, before the browser has said whether it is in view. */
  eager?: boolean;
  /** Drawn wherever it is. */
  pinned?: boolean;
  draw(): ComponentChildren;
}

/** Draws its content only while that is near the screen, so that a page costs the same at any length. */
export function Near({ guess, eager = false, pinned, draw }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const height = useRef<number | undefined>(undefined);
  const [isNear, setNear] = useState(eager);
  const isDrawn = useRef(false);
  isDrawn.current = Boolean(isNear || pinned);
  useLayoutEffect(() => {
    const target = element.current as HTMLElement;
    watchers.set(target, ({ isIntersecting, boundingClientRect }) => {
      if (isDrawn.current && boundingClientRect.height > 0) height.current = boundingClientRect.height;
      const isInUse = target.contains(document.activeElement) || getSelection()?.containsNode(target, true);
      if (isIntersecting && !isDrawn.current && boundingClientRect.top < readingLine && !held) hold();
      setNear(isIntersecting || Boolean(isDrawn.current && isInUse));
    });
    observer.observe(target);
    return () => observer.unobserve(target);
  }, []);
  useLayoutEffect(release, [isNear]);
  // A placeholder is about to change its height, so the browser must not hold the page still by it.
  const placeholder = { height: `${height.current ?? guess}px`, overflowAnchor: "none" };
  return (
    <div ref={element} style={isDrawn.current ? undefined : placeholder}>
      {isDrawn.current && draw()}
    </div>
  );
}
