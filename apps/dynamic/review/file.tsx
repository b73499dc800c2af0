import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Note } from "../model/comments.ts";
import { at } from "../model/pointer.ts";
import { Extras } from "../parts/details.tsx";
import { Text } from "../parts/text.tsx";
import { Near } from "./near.tsx";
import { NoteView } from "./note.tsx";
import { RowView, useCursor } from "./row.tsx";
import { type Row, rowOf } from "./rows.ts";
import type { Entry, Sheet } from "./sheet.ts";
import { Counts } from "./toolbar.tsx";
import { Name } from "./tree.tsx";
import type { Viewer } from "./viewer.ts";
import { t } from "./words.ts";

interface Props {
  viewer: Viewer;
  sheet: Sheet;
}

const [rowHeight, headerHeight] = [20, 44];
const rowsPerChunk = 40;
/** Up to this many blocks, a document is drawn whole, for the browser's own search and for printing. */
const mostBlocksAtOnce = 1000;

export function FileView({ viewer, sheet, isFirst }: Props & { isFirst: boolean }) {
  const { added, removed, text = "" } = sheet.entry;
  const isCollapsed = useMemo(() => computed(() => viewer.isCollapsed(sheet)), [sheet]).value;
  const rows = isCollapsed ? 0 : added + removed + 8 + text.length / 40;
  return (
    <Near
      guess={headerHeight + rows * rowHeight}
      eager={isFirst}
      pinned={viewer.sheets.peek().length === 1 || viewer.layout(sheet).cursor.value !== undefined}
      draw={() => (
        <div class="file" data-status={sheet.entry.status} data-path={sheet.path}>
          {viewer.named && <Header viewer={viewer} sheet={sheet} />}
          {!isCollapsed && <Body viewer={viewer} sheet={sheet} />}
        </div>
      )}
    />
  );
}

function Header({ viewer, sheet }: Props) {
  const { entry } = sheet;
  const cursor = viewer.layout(sheet).cursor.value;
  const header = useCursor(cursor?.at === undefined ? cursor : undefined, true);
  const isCollapsed = viewer.isCollapsed(sheet);
  return (
    <div class="file-header" ref={header} tabIndex={-1} data-cursor={(cursor && cursor.at === undefined) || undefined}>
      <button
        type="button"
        class="file-name mono"
        aria-expanded={!isCollapsed}
        onClick={() => (sheet.collapsed.value = !isCollapsed)}
      >
        <Name name={entry.old_path ? `${entry.old_path} → ${entry.path}` : entry.path || t(entry.status)} />
      </button>
      {labelsOf(entry).map((label) => (
        <span class="badge" data-tone={entry.status === "raw" ? "warning" : "quiet"}>
          {label}
        </span>
      ))}
      <Counts {...entry} />
      <span class="file-tools">
        {viewer.sheets.value.length > 1 && (
          <label class="button" data-look="ghost">
            <input type="checkbox" checked={viewer.isViewed(sheet)} onChange={() => viewer.toggleViewed(sheet)} />
            {t("viewed")}
          </label>
        )}
        {viewer.page.comments.open.value && (
          <button type="button" class="button" data-look="ghost" onClick={() => viewer.comment({ sheet, side: "new" })}>
            {t("commentOnFile")}
          </button>
        )}
      </span>
    </div>
  );
}

const kinds = { "160000": "submodule", "120000": "symlink", "100755": "executable" } as const;

function labelsOf({ status, old_mode, new_mode, path }: Entry): string[] {
  const kind = kinds[(new_mode ?? old_mode) as keyof typeof kinds];
  return [
    path && status !== "modified" && status !== "shown" ? t(status) : "",
    old_mode && new_mode && old_mode !== new_mode ? `${old_mode} → ${new_mode}` : "",
    kind ? t(kind) : "",
  ].filter(Boolean);
}

function remarkOn({ binary, oversized, status, hunks, text, added, removed }: Entry): string | undefined {
  if (binary) return t("binary");
  if (oversized) return t("oversized");
  if (status === "raw") return t("rawNote");
  if (status === "shown" || status === "added" || status === "deleted") return hunks || text ? undefined : t("empty");
  return added + removed === 0 ? t("sameContent") : undefined;
}

function Body({ viewer, sheet }: Props) {
  const { rows, notes, cursor } = viewer.layout(sheet);
  const { owner } = sheet.entry;
  const summary = owner && at<string>(viewer.page.state.value, `${owner}/summary`);
  const remark = remarkOn(sheet.entry);
  const notesByRow = useMemo(() => {
    const byRow = new Map<Row | undefined, Note[]>();
    for (const note of notes.value) {
      const line = note.outdated ? undefined : sheet.version(note.side || "new").get(note.end_line ?? 0);
      const row = line && rowOf(rows.value, line);
      byRow.set(row, [...(byRow.get(row) ?? []), note]);
    }
    return byRow;
  }, [rows.value, notes.value]);

  const current = cursor.value && viewer.rowAt(cursor.value);
  const isShortDocument = sheet.blocks.value !== undefined && rows.value.length <= mostBlocksAtOnce;
  const chunks = Array.from({ length: Math.ceil(rows.value.length / rowsPerChunk) }, (_, index) =>
    rows.value.slice(index * rowsPerChunk, (index + 1) * rowsPerChunk),
  );
  return (
    <>
      {summary && <Text text={summary} class="remark" />}
      {owner && <Extras pointers={[owner]} />}
      {remark && <p class="remark help">{remark}</p>}
      {notesByRow.get(undefined)?.map((note) => (
        <NoteView key={note.id} note={note} viewer={viewer} sheet={sheet} quoted />
      ))}
      <div class={sheet.blocks.value ? "blocks" : "rows mono"} data-two-sided={sheet.isTwoSided || undefined}>
        {chunks.map((chunk, index) => (
          <Near
            key={index}
            guess={chunk.length * rowHeight}
            eager={index === 0}
            pinned={isShortDocument || (current && chunk.includes(current))}
            draw={() =>
              chunk.map((row) => (
                <RowView
                  key={row.at}
                  viewer={viewer}
                  sheet={sheet}
                  row={row}
                  notes={notesByRow.get(row)}
                  isCurrent={row === current}
                />
              ))
            }
          />
        ))}
      </div>
    </>
  );
}
