import type { Note } from "../model/comments.ts";
import type { Block } from "./blocks.ts";
import type { Range } from "./markup.ts";
import type { Line, Sheet, Side } from "./sheet.ts";

/** One row on the page. `at` is the index of its first line, which orders rows and outlives a change of layout. */
export type Row = { at: number } & (
  | { kind: "line"; line: Line }
  | { kind: "pair"; old?: Line; new?: Line }
  | { kind: "block"; block: Block }
  | { kind: "fold"; range: Range }
);

const context = 3;

/** Lays a file out. Unchanged lines are folded away, unless they are near a change or a comment. */
export function layOut(sheet: Sheet, split: boolean, notes: Note[]): Row[] {
  const blocks = sheet.blocks.value;
  if (blocks) return blocks.map((block) => ({ kind: "block", at: block.start - 1, block }));
  const { lines } = sheet;
  const shown = shownLines(sheet, notes);
  const rows: Row[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    if (!shown[at]) {
      const end = shown.indexOf(1, at);
      rows.push({ kind: "fold", at, range: [at, end < 0 ? lines.length : end] });
      at = (end < 0 ? lines.length : end) - 1;
    } else if (!split || !sheet.isTwoSided) rows.push({ kind: "line", at, line });
    else if (line.old) rows.push({ kind: "pair", at, old: line, new: line.new ? line : line.twin });
    else if (!line.twin) rows.push({ kind: "pair", at, new: line });
  }
  return rows;
}

function shownLines(sheet: Sheet, notes: Note[]): Uint8Array {
  const { lines, entry } = sheet;
  const shown = new Uint8Array(lines.length);
  if (!entry.hunks || entry.added + entry.removed === 0) return shown.fill(1);
  const showAround = (first: number, last = first) => shown.fill(1, Math.max(0, first - context), last + context + 1);
  for (const { index, sign, heading } of lines) if (sign !== " " || heading) showAround(index);
  for (const [start, end] of sheet.unfolded.value) shown.fill(1, start, end);
  for (const { side, start_line, end_line, outdated } of notes) {
    const indexOf = (number: number | null) => sheet.version(side || "new").get(number ?? 0)?.index ?? 0;
    if (start_line && !outdated) showAround(indexOf(start_line), indexOf(end_line));
  }
  // A fold takes as much room as the one line that it would hide.
  for (let at = 0; at < lines.length; at++) if (shown[at - 1] !== 0 && shown[at + 1] !== 0) shown[at] = 1;
  return shown;
}

/** The first and last line that a row has on one side. */
export function spanOf(row: Row, side: Side): Range | undefined {
  if (row.kind === "block") return side === "new" ? [row.block.start, row.block.end] : undefined;
  const number = row.kind === "line" ? row.line[side] : row.kind === "pair" ? row[side]?.[side] : undefined;
  return number ? [number, number] : undefined;
}

export const isChange = (row?: Row): boolean =>
  row?.kind === "line" ? row.line.sign !== " " : row?.kind === "pair" && row.old !== row.new;

/** The row that holds a line. */
export function rowOf(rows: Row[], line: Line): Row | undefined {
  const holds = (row: Row) => row.kind === "pair" && row.new === line;
  return rows.find(holds) ?? rows.findLast(({ at }) => at <= line.index) ?? rows[0];
}
