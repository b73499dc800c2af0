import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Browsers cap an element's height, so past this the scroll bar is scaled. */
const tallest = 10_000_000;
const overscan = 12;

/** Which rows of one height to draw in a scrolling box, and the space to leave around them. */
export function useVirtualRows(count: number, rowHeight: number, headerHeight = 0) {
  const box = useRef<HTMLDivElement>(null);
  const [{ top, height }, setPort] = useState({ top: 0, height: 600 });
  const measure = () =>
    box.current && setPort({ top: box.current.scrollTop, height: box.current.clientHeight - headerHeight });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const whole = count * rowHeight;
  const drawn = Math.min(whole, tallest);
  const scale = whole > tallest ? (whole - height) / (drawn - height) : 1;
  const scrolled = Math.max(0, Math.min(top, drawn - height));
  const position = scrolled * scale;
  const first = Math.max(0, Math.floor(position / rowHeight) - Math.min(overscan, Math.floor(scrolled / rowHeight)));
  const above = Math.max(0, scrolled - (position - first * rowHeight));
  const room = Math.ceil((drawn - above) / rowHeight - 0.01);
  const end = Math.min(count, first + room, Math.ceil((position + height) / rowHeight) + overscan);
  return {
    box,
    onScroll: measure,
    first,
    end,
    above,
    below: Math.max(0, drawn - above - (end - first) * rowHeight),
    /** Brings a row to the middle of the box. */
    scrollToRow(row: number) {
      box.current?.scrollTo({ top: (row * rowHeight - height / 2) / scale });
      measure();
    },
  };
}
