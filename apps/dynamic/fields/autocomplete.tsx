import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";

export const Autocomplete = ({ field, spec, value, set, attributes }: ControlProps) => (
  <>
    <input
      {...attributes}
      class="control"
      type="text"
      list={`${attributes.id}-options`}
      autocomplete="off"
      placeholder={spec.placeholder}
      value={textOf(value)}
      onInput={(event) => set(event.currentTarget.value)}
    />
    <datalist id={`${attributes.id}-options`}>
      {field.options.map(({ value, label, description }) => (
        <option key={textOf(value)} value={textOf(value)}>
          {[label !== textOf(value) && label, description].filter(Boolean).join(": ")}
        </option>
      ))}
    </datalist>
  </>
);
