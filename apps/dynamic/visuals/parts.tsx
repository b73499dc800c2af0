import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { textOf } from "../model/pointer.ts";
import { adoptStyles } from "../parts/on-demand.tsx";
import { useWindow } from "../parts/window.tsx";
import { upTo } from "./numbers.ts";
import styles from "./parts.lazy.css";
import { t } from "./words.ts";

adoptStyles(styles);

export const Nothing = () => <p class="help">{t("nothing")}</p>;

/** Keeps what is too wide from widening the page, and lets the keyboard scroll it. */
export const Scroller = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/useSemanticElements: it scrolls, and is no form.
  <div class="visual-scroller" role="group" aria-label={label} tabIndex={0}>
    {children}
  </div>
);

/** Draws its children only once it is open. */
export function Fold(props: { label: string; startOpen?: boolean; children: ComponentChildren }) {
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? props.startOpen;
  return (
    <details class="visual-fold" open={open} onToggle={(event) => setChosen(event.currentTarget.open)}>
      <summary>{props.label}</summary>
      {open && <Scroller label={props.label}>{props.children}</Scroller>}
    </details>
  );
}

/** The wider a table is, the fewer of its rows are drawn at first. */
export const useRowWindow = (rows: number, columns: number) => useWindow(rows, Math.ceil(3000 / Math.max(columns, 30)));

export interface Grid {
  head: string[];
  rows: unknown[][];
}

/** A drawing's data as text. The first cell of a row names it. */
export const DataTable = ({ grid, note, wordy }: { grid: Grid; note?: string; wordy?: boolean }) => (
  <>
    {note && <p class="help">{note}</p>}
    <Fold label={t("data")} startOpen={Boolean(note)}>
      <Table grid={grid} wordy={wordy} />
    </Fold>
  </>
);

function Table({ grid: { head, rows }, wordy }: { grid: Grid; wordy?: boolean }) {
  const { count, more } = useRowWindow(rows.length, head.length);
  return (
    <>
      <table class="visual-data" data-wordy={wordy}>
        <thead>
          <tr>
            {head.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, count).map((row, index) => (
            <tr>
              <th scope="row">{textOf(row[0]) || `#${index + 1}`}</th>
              {upTo(head.length - 1).map((column) => (
                <td>{textOf(row[column + 1])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}

/** Buttons of which one is on. */
export function Switch<View extends Parameters<typeof t>[0]>(props: {
  views: readonly View[];
  view: View;
  set(view: NoInfer<View>): void;
}) {
  return (
    <div class="visual-switch">
      {props.views.map((view) => (
        <button type="button" aria-pressed={view === props.view} onClick={() => props.set(view)}>
          {t(view)}
        </button>
      ))}
    </div>
  );
}

export const Toggle = ({ label, on, set }: { label: string; on: boolean; set(on: boolean): void }) => (
  <label class="tick">
    <input type="checkbox" checked={on} onChange={(event) => set(event.currentTarget.checked)} />
    {label}
  </label>
);
