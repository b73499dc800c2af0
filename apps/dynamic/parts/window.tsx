import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../words/index.ts";

/** Draws the start of a long list, and more as the person nears its end. Put `more` after the list. */
export function useWindow(total: number, first = 100): { count: number; more: VNode | false } {
  const [count, setCount] = useState(first);
  const grow = () => setCount(count + Math.max(first, Math.min(count, 10 * first)));
  return { count, more: total > count && <More key={count} left={total - count} grow={grow} /> };
}

function More({ left, grow }: { left: number; grow: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && grow(), {
      rootMargin: "1500px",
    });
    if (button.current) observer.observe(button.current);
    return () => observer.disconnect();
  }, []);
  return (
    <button type="button" class="button more" data-look="ghost" ref={button} onClick={grow}>
      {t("showMore", { count: left })}
    </button>
  );
}
