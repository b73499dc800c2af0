import { useComputed, useSignal } from "@preact/signals";
import { isEnter } from "../question/keys.ts";
import { helping } from "./keys.tsx";
import { searchPattern } from "./markup.ts";
import type { Entry, Line, Sheet } from "./sheet.ts";
import { isNarrow, split, toggleSplit, type Viewer } from "./viewer.ts";
import { t } from "./words.ts";

export const Counts = ({ added, removed }: Pick<Entry, "added" | "removed">) => (
  <span class="counts">
    {added > 0 && <span data-tone="success">+{added.toLocaleString()}</span>}
    {removed > 0 && <span data-tone="danger">−{removed.toLocaleString()}</span>}
  </span>
);

const goToComments = () => document.querySelector<HTMLElement>(".comments button")?.focus();

export function Toolbar({ viewer }: { viewer: Viewer }) {
  const sheets = viewer.sheets.value;
  const total = (key: "added" | "removed") => sheets.reduce((sum, { entry }) => sum + entry[key], 0);
  const [prose] = sheets.filter(({ entry }) => entry.toBlocks);
  return (
    <div class="review-tools">
      {sheets.length > 1 && (
        <p>
          {t("progress", { viewed: sheets.filter((sheet) => viewer.isViewed(sheet)).length, count: sheets.length })}
          <Counts added={total("added")} removed={total("removed")} />
        </p>
      )}
      <Search viewer={viewer} />
      {!isNarrow.value && sheets.some((sheet) => sheet.isTwoSided) && (
        <button type="button" class="button" aria-pressed={split.value} onClick={toggleSplit}>
          {t("split")}
        </button>
      )}
      {prose && (
        <button
          type="button"
          class="button"
          aria-pressed={prose.asSource.value}
          onClick={() => (prose.asSource.value = !prose.asSource.value)}
        >
          {t("source")}
        </button>
      )}
      {viewer.page.comments.open.value && (
        <button type="button" class="button" onClick={goToComments}>
          {t("comments")} {viewer.page.comments.all.value.length || ""}
        </button>
      )}
      <button type="button" class="button keys" aria-label={t("keys")} onClick={() => (helping.value = viewer)}>
        ?
      </button>
    </div>
  );
}

const mostMatches = 1000;

/** Finds a file by its path, and lines by their text, folded or not. */
function find(sheets: Sheet[], query: string): { sheet: Sheet; line?: Line }[] {
  const matches = [];
  const pattern = searchPattern(query);
  const holds = (text = "") => text.search(pattern) >= 0;
  for (const sheet of query ? sheets : []) {
    if (holds(sheet.entry.path)) matches.push({ sheet });
    if (!holds(sheet.entry.text) && !sheet.entry.hunks?.some(({ text }) => holds(text))) continue;
    for (const line of sheet.lines) if (holds(line.text) && matches.push({ sheet, line }) > mostMatches) return matches;
  }
  return matches;
}

function Search({ viewer }: { viewer: Viewer }) {
  const matches = useComputed(() => find(viewer.sheets.value, viewer.query.value));
  const current = useSignal(0);
  const count = matches.value.length;
  const go = (index: number, passive = true) => {
    current.value = (index + matches.value.length) % matches.value.length || 0;
    const match = matches.value[current.value];
    if (match) viewer.reveal(match.sheet, match.line, passive);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (isEnter(event)) go(current.value + (event.shiftKey ? -1 : 1));
    else if (event.key !== "Escape") return;
    else if (count > 0) go(current.value, false);
    else (event.target as HTMLElement).blur();
    event.preventDefault();
  };
  return (
    <div class="search">
      <span role="status" class="help">
        {viewer.query.value &&
          `${Math.min(count, current.value + 1)} / ${count > mostMatches ? `${mostMatches}+` : count}`}
      </span>
      <input
        type="search"
        class="control"
        aria-label={t("search")}
        placeholder={t("search")}
        value={viewer.query.value}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          viewer.query.value = currentTarget.value;
          go(0);
        }}
      />
    </div>
  );
}
