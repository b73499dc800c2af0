import { useMemo, useState } from "preact/hooks";
import { Dialog } from "../parts/dialog.tsx";
import { adoptStyles } from "../parts/on-demand.tsx";
import { Text } from "../parts/text.tsx";
import { useVirtualRows } from "../parts/virtual.ts";
import { t as common } from "../words/index.ts";
import type { Shape, Sort, Table } from "./rows.ts";
import styles from "./table.lazy.css";
import { t } from "./words.ts";

adoptStyles(styles);

interface Props {
  name: string;
  table: Table;
  shapes: Shape[];
  /** Original indexes, in the order to show. */
  shown: number[];
  sort?: Sort;
  setSort(sort?: Sort): void;
  selection?: { ticked: Set<number>; disabled: boolean; set(rows: number[], on: boolean): void };
  open?: (row: number) => void;
}

/** Up to this many rows are all drawn, and wrap. */
const longestDrawnWhole = 200;

export function Grid({ name, table, shapes, shown, sort, setSort, selection, open }: Props) {
  const isLong = table.rows.length > longestDrawnWhole;
  const [rowHeight] = useState(() => Number.parseInt(getComputedStyle(document.body).getPropertyValue("--target"), 10));
  const virtual = useVirtualRows(isLong ? shown.length : 0, rowHeight, rowHeight);
  const [whole, showWhole] = useState<{ label: string; text: string }>();
  const ticked = selection?.ticked;
  const tickedShown = useMemo(
    () => (ticked?.size ? shown.filter((row) => ticked.has(row)).length : 0),
    [shown, ticked],
  );
  const first = isLong ? virtual.first : 0;

  const cycle = (column: number) => {
    if (sort?.column !== column) setSort({ column, descending: false });
    else setSort(sort.descending ? undefined : { column, descending: true });
  };
  const clickRow = (event: MouseEvent, row: number) => {
    if (event.detail < 2 && !(event.target as Element).closest("label, .whole") && !getSelection()?.toString())
      open?.(row);
  };
  const cell = (text: string, column: number) => {
    const room = shapes[column]?.characters ?? 0;
    const isCut = isLong && (text.length > room || text.includes("\n"));
    const label = table.columns[column]?.label ?? "";
    const part = isCut ? text.slice(0, Math.max(1, room - 3)).split("\n")[0] : text;
    return (
      <td key={column} data-numeric={shapes[column]?.isNumeric || undefined}>
        {open && column === 0 ? <button type="button">{part || "…"}</button> : part}
        {isCut && (
          <button type="button" class="whole" aria-label={t("wholeCell")} onClick={() => showWhole({ label, text })}>
            …
          </button>
        )}
      </td>
    );
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a scrolling box must be reachable by keyboard, and is no landmark.
    <div
      class="grid"
      data-long={isLong || undefined}
      role="group"
      aria-label={name}
      tabIndex={0}
      ref={virtual.box}
      onScroll={virtual.onScroll}
    >
      <table aria-rowcount={shown.length + 1} style={{ "--row": `${rowHeight}px` }}>
        <thead>
          <tr>
            {selection && (
              <td class="ticks">
                <label>
                  <input
                    type="checkbox"
                    aria-label={t("tickAll")}
                    disabled={selection.disabled}
                    checked={tickedShown > 0 && tickedShown === shown.length}
                    indeterminate={tickedShown > 0 && tickedShown < shown.length}
                    onChange={(event) => selection.set(shown, event.currentTarget.checked)}
                  />
                </label>
              </td>
            )}
            {table.columns.map(({ key, label }, column) => (
              <th
                key={key}
                scope="col"
                data-numeric={shapes[column]?.isNumeric || undefined}
                aria-sort={sort?.column === column ? (sort.descending ? "descending" : "ascending") : undefined}
                style={{ minWidth: isLong ? `${(shapes[column]?.characters ?? 0) + 4}ch` : undefined }}
              >
                <button type="button" onClick={() => cycle(column)}>
                  {label}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {isLong && <tr class="gap" style={{ height: `${virtual.above}px` }} />}
          {(isLong ? shown.slice(first, virtual.end) : shown).map((row, offset) => (
            <tr
              key={row}
              aria-rowindex={first + offset + 2}
              data-opens={open && ""}
              onClick={(event) => clickRow(event, row)}
            >
              {selection && (
                <td class="ticks">
                  <label>
                    <input
                      type="checkbox"
                      aria-label={t("tickRow", { name: table.rows[row]?.find(Boolean) ?? row + 1 })}
                      disabled={selection.disabled}
                      checked={selection.ticked.has(row)}
                      onChange={(event) => selection.set([row], event.currentTarget.checked)}
                    />
                  </label>
                </td>
              )}
              {table.columns.map((_, column) => cell(table.rows[row]?.[column] ?? "", column))}
            </tr>
          ))}
          {isLong && <tr class="gap" style={{ height: `${virtual.below}px` }} />}
        </tbody>
      </table>
      {whole && (
        <Dialog title={whole.label} close={() => showWhole(undefined)}>
          <Text text={whole.text} />
          <button type="button" class="button" onClick={() => showWhole(undefined)}>
            {common("back")}
          </button>
        </Dialog>
      )}
    </div>
  );
}
