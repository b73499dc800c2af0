import type { ComponentChildren } from "preact";
import type { Button, Click } from "../../../sdk/src/protocol.ts";
import { usePage } from "../model/page.ts";
import { once } from "../parts/button.tsx";
import { t } from "../words/index.ts";
import type { Row } from "./items.tsx";

const mostBulkButtons = 4;

const answers = (button: Button) => !button.navigate_to;

/** Buttons count as the same by what they say, since agents often number their ids. */
function bulkChoices(remaining: Row[]): { button: Button; clicks: Click[] }[] {
  const groups = new Map<string, { button: Button; clicks: Click[] }>();
  for (const { buttons, subject } of remaining) {
    for (const button of buttons.filter(answers)) {
      const name = `${button.type} ${button.label}`;
      const group = groups.get(name) ?? { button, clicks: [] };
      if (group.clicks.at(-1)?.subject !== subject) group.clicks.push({ action_id: button.id, subject });
      groups.set(name, group);
    }
  }
  return [...groups.values()].filter(({ clicks }) => clicks.length > 1).slice(0, mostBulkButtons);
}

/** The count of what is left, and the buttons that decide all of it that matches the filter. */
export function ItemTools({ rows, matching, children }: { rows: Row[]; matching: Row[]; children: ComponentChildren }) {
  const page = usePage();
  const choices = page.choices.value;
  const isOpen = ({ subject, buttons }: Row) => buttons.some(answers) && !choices.has(subject);
  const total = rows.filter(({ buttons }) => buttons.some(answers)).length;
  const left = rows.filter(isOpen).length;
  const undoable = matching.filter(({ subject }) => (choices.get(subject)?.stage ?? "delivered") !== "delivered");
  return (
    <div class="item-tools">
      {total > 0 && (
        <span class="count" role="status">
          {t(left > 0 ? "left" : "allDecided", { left, total })}
        </span>
      )}
      {children}
      {!page.shut.value && (
        <div class="buttons">
          {undoable.length > 1 && (
            <button
              type="button"
              class="button"
              data-look="ghost"
              {...once(() => page.send(undoable.map(({ subject }) => ({ subject, undo: true }))))}
            >
              {t("undoAll")}
            </button>
          )}
          {bulkChoices(matching.filter(isOpen)).map(({ button, clicks }) => (
            <button
              key={`${button.type} ${button.label}`}
              type="button"
              class="button"
              aria-disabled={page.held(button) || undefined}
              {...once(() => page.held(button) || page.send(clicks))}
            >
              {t("bulk", { label: button.label, count: clicks.length })}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
