import { useMemo } from "preact/hooks";
import styles from "./lines.lazy.css";
import { adoptStyles } from "./on-demand.tsx";
import { useWindow } from "./window.tsx";

adoptStyles(styles);

/** Every line of some code, as it is. A diff's are tinted by their first character. */
export function Lines({ text, diff }: { text: string; diff?: boolean }) {
  const lines = useMemo(() => text.replace(/\r?\n$/, "").split(/\r?\n/), [text]);
  const { count, more } = useWindow(lines.length, 300);
  return (
    <div class="lines mono">
      {lines.slice(0, count).map((line) => (
        <div data-sign={diff ? line[0] : undefined}>{line}</div>
      ))}
      {more}
    </div>
  );
}
