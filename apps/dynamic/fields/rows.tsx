import { isRecord } from "../model/pointer.ts";
import { type ControlProps, LabelledControl } from "./index.tsx";
import { t } from "./words.ts";

/** A JSON Schema's array of objects. */
export function Rows({ field: { parts = [] }, value, set, attributes }: ControlProps) {
  const rows = [value].flat().filter(isRecord);
  return (
    <div class="stack">
      {rows.map((row, index) => (
        <div key={index} class="card fields" style={{ "--columns": String(Math.min(parts.length, 3)) }}>
          {parts.map((part) => {
            const id = `${attributes.id}-${index}-${encodeURIComponent(part.key)}`;
            return (
              <LabelledControl
                key={part.key}
                field={part}
                spec={part.spec ?? {}}
                value={row[part.key] ?? part.initial}
                set={(entered) => set(rows.with(index, { ...row, [part.key]: entered }))}
                attributes={{ id, name: id, disabled: attributes.disabled, "aria-describedby": "" }}
              />
            );
          })}
          <div class="buttons">
            <button
              type="button"
              class="button"
              disabled={attributes.disabled}
              aria-label={t("removeOne", { name: `#${index + 1}` })}
              onClick={() => set(rows.toSpliced(index, 1))}
            >
              {t("remove")}
            </button>
          </div>
        </div>
      ))}
      <div class="buttons">
        <button
          type="button"
          class="button"
          id={attributes.id}
          disabled={attributes.disabled}
          onClick={() => set([...rows, {}])}
        >
          {t("addRow")}
        </button>
      </div>
    </div>
  );
}
