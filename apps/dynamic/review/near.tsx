import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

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
      setNear(isIntersecting || Boolean(isDrawn.current && isInUse));
    });
    observer.observe(target);
    return () => observer.unobserve(target);
  }, []);
  return (
    <div ref={element} style={isDrawn.current ? undefined : { height: `${height.current ?? guess}px` }}>
      {isDrawn.current && draw()}
    </div>
  );
}
