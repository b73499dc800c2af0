import type { ControlProps } from "./index.tsx";

export const Checkbox = ({ field, spec, value, set, attributes }: ControlProps) => (
  <label class="tick">
    <input
      {...attributes}
      type="checkbox"
      checked={value === true}
      onChange={(event) => set(event.currentTarget.checked)}
    />
    <span data-required={spec.required || undefined}>{field.label}</span>
  </label>
);
