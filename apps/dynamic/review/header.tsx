import { useCursor } from "./row.tsx";
import type { Entry, Sheet } from "./sheet.ts";
import { Counts } from "./toolbar.tsx";
import { Name } from "./tree.tsx";
import type { Viewer } from "./viewer.ts";
import { t } from "./words.ts";

export function Header({ viewer, sheet }: { viewer: Viewer; sheet: Sheet }) {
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
