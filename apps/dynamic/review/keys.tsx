import { signal } from "@preact/signals";
import { Dialog } from "../parts/dialog.tsx";
import { readingLine, topRow } from "./near.tsx";
import { split, toggleSplit, type Viewer } from "./viewer.ts";
import { t } from "./words.ts";

/** The view whose list of keys is open. */
export const helping = signal<Viewer | undefined>(undefined);

const elements = new Map<Viewer, HTMLElement>();
let active: Viewer | undefined;

/** The views on the page, from the top. */
const inOrder = () =>
  [...elements]
    .filter(([, element]) => element.offsetParent)
    .sort(([, a], [, b]) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
    .map(([viewer]) => viewer);

function activate(viewer: Viewer): void {
  if (active && active !== viewer) active.cursor.value = undefined;
  active = viewer;
}

/** After scrolling by hand, the keys go on from what is on the screen. */
function catchUp(viewer: Viewer): void {
  const element = elements.get(viewer);
  const isOnScreen = (row: Element) => {
    const { top, bottom } = row.getBoundingClientRect();
    return bottom > readingLine / 2 && top < innerHeight;
  };
  const current = element?.querySelector("[data-cursor]");
  if (current ? isOnScreen(current) : scrollY === 0) return;
  const first = element && topRow(element);
  const sheet = viewer.sheets.value[Number(first?.closest(".file")?.getAttribute("data-index"))];
  const row = sheet && viewer.rowAt({ sheet, side: "new", at: Number(first?.getAttribute("data-at")) });
  if (sheet && row && first && isOnScreen(first)) viewer.select(sheet, row, "new");
}

function step(viewer: Viewer, by: 1 | -1, toChange = false): void {
  const viewers = by > 0 ? inOrder() : inOrder().reverse();
  const next = viewers.slice(viewers.indexOf(viewer)).find((other) => other.step(by, { toChange }));
  if (next) activate(next);
}

function stepFile(viewer: Viewer, by: 1 | -1): void {
  const sheets = inOrder().flatMap((other) => other.sheets.value.map((sheet) => ({ other, sheet })));
  const next = sheets[sheets.findIndex(({ sheet }) => sheet === viewer.cursor.value?.sheet) + by];
  if (!next) return;
  activate(next.other);
  next.other.cursor.value = { sheet: next.sheet, side: "new" };
}

function otherSide(viewer: Viewer): void {
  const cursor = viewer.cursor.value;
  const row = cursor && viewer.rowAt(cursor);
  if (row && split.value) viewer.select(cursor.sheet, row, cursor.side === "new" ? "old" : "new");
}

function toggleOpen(viewer: Viewer): void {
  const cursor = viewer.cursor.value;
  if (!cursor) return;
  const row = viewer.rowAt(cursor);
  if (row?.kind === "fold") cursor.sheet.unfolded.value = [...cursor.sheet.unfolded.value, row.range];
  else if (!row) cursor.sheet.collapsed.value = !viewer.isCollapsed(cursor.sheet);
}

type Act = (viewer: Viewer) => void;

const keys: [Parameters<typeof t>[0], Record<string, Act>][] = [
  ["keyLine", { j: (viewer) => step(viewer, 1), k: (viewer) => step(viewer, -1) }],
  ["keyRange", { J: (viewer) => viewer.step(1, { extend: true }), K: (viewer) => viewer.step(-1, { extend: true }) }],
  ["keyChange", { n: (viewer) => step(viewer, 1, true), p: (viewer) => step(viewer, -1, true) }],
  ["keyFile", { "]": (viewer) => stepFile(viewer, 1), "[": (viewer) => stepFile(viewer, -1) }],
  ["comment", { c: (viewer) => viewer.comment() }],
  ["keyOpen", { o: toggleOpen }],
  ["viewed", { v: (viewer) => viewer.cursor.value && viewer.toggleViewed(viewer.cursor.value.sheet) }],
  ["split", { s: toggleSplit }],
  ["keySide", { x: otherSide }],
  ["search", { "/": (viewer) => elements.get(viewer)?.querySelector<HTMLElement>("[type=search]")?.focus() }],
  ["keys", { "?": (viewer) => (helping.value = viewer) }],
];

addEventListener("keydown", (event) => {
  const target = event.target as HTMLElement;
  const isAltGraph = event.getModifierState("AltGraph");
  if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !isAltGraph)) return;
  if (target.closest("input:not([type=checkbox]), textarea, select, dialog, .items")) return;
  const act = keys.find(([, acts]) => Object.hasOwn(acts, event.key))?.[1][event.key];
  const viewer = act && (active && elements.has(active) ? active : inOrder().find(({ named }) => named));
  if (!act || !viewer) return;
  event.preventDefault();
  activate(viewer);
  if (event.key !== "/" && event.key !== "?") catchUp(viewer);
  act(viewer);
});

/** Gives a view the keys whenever it was the last to be touched. Returns what ends that. */
export function listen(viewer: Viewer, element: HTMLElement): () => void {
  elements.set(viewer, element);
  element.addEventListener("focusin", () => activate(viewer));
  return () => elements.delete(viewer);
}

export function KeyHelp() {
  const close = () => (helping.value = undefined);
  return (
    <Dialog title={t("keys")} close={close}>
      <dl class="details">
        {keys.map(([word, acts]) => (
          <div>
            <dt>
              {Object.keys(acts).map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{t(word)}</dd>
          </div>
        ))}
      </dl>
      <p class="help">{t("keySave")}</p>
      <button type="button" class="button" onClick={close}>
        {t("close")}
      </button>
    </Dialog>
  );
}
