import { textOf } from "../model/pointer.ts";
import { useWindow } from "../parts/window.tsx";
import type { ControlProps } from "./index.tsx";

/** A radio field or a multiselect. */
export function Choices({ field, value, set, attributes }: ControlProps) {
  const many = field.type === "multiselect";
  const chosen = new Set([value].flat().map(textOf));
  const { count, more } = useWindow(field.options.length, 200);
  const toggle = (choice: string, on: boolean) => {
    if (on) chosen.add(choice);
    else chosen.delete(choice);
    set(many ? [...chosen].filter((text) => field.options.some((option) => textOf(option.value) === text)) : choice);
  };
  return (
    <div class="choices">
      {field.options.slice(0, count).map(({ value, label, description }) => (
        <label key={textOf(value)} class="tick">
          <input
            id={`${attributes.id}-${encodeURIComponent(textOf(value))}`}
            name={attributes.name}
            disabled={attributes.disabled}
            aria-describedby={attributes["aria-describedby"]}
            type={(many ? "checkbox" : "radio") as "radio"}
            value={textOf(value)}
            checked={chosen.has(textOf(value))}
            onChange={(event) => toggle(textOf(value), event.currentTarget.checked)}
          />
          <span>
            {label}
            {description && <span class="help">{description}</span>}
          </span>
        </label>
      ))}
      {more}
    </div>
  );
}
