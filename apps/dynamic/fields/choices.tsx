import { useState } from "preact/hooks";
import { textOf } from "../model/pointer.ts";
import { useWindow } from "../parts/window.tsx";
import { t } from "../words/index.ts";
import type { ControlProps } from "./index.tsx";

/** A radio field or a multiselect. */
export function Choices({ field, spec, value, set, attributes }: ControlProps) {
  const many = field.type === "multiselect";
  const chosen = new Set([value].flat().map(textOf));
  const { count, more } = useWindow(field.options.length, 200);
  const [wantsOther, setWantsOther] = useState(false);
  const otherLabel = spec.other === true ? t("other") : spec.other;
  const isOwn = textOf(value) !== "" && !field.options.some((option) => textOf(option.value) === textOf(value));
  const isOther = !many && (wantsOther || isOwn);
  const toggle = (choice: string, on: boolean) => {
    setWantsOther(false);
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
            checked={!isOther && chosen.has(textOf(value))}
            onChange={(event) => toggle(textOf(value), event.currentTarget.checked)}
          />
          <span>
            {label}
            {description && <span class="help">{description}</span>}
          </span>
        </label>
      ))}
      {more}
      {otherLabel && !many && (
        <label class="tick">
          <input
            type="radio"
            name={attributes.name}
            disabled={attributes.disabled}
            checked={isOther}
            onChange={() => {
              setWantsOther(true);
              set("");
            }}
          />
          {otherLabel}
        </label>
      )}
      {otherLabel && isOther && (
        <input
          {...attributes}
          name={undefined}
          class="control"
          type="text"
          aria-label={`${field.label}: ${otherLabel}`}
          value={textOf(value)}
          onInput={(event) => {
            setWantsOther(true);
            set(event.currentTarget.value);
          }}
        />
      )}
    </div>
  );
}
