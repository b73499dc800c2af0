import { textOf } from "../model/pointer.ts";
import { t } from "../words/index.ts";
import type { ControlProps } from "./index.tsx";

export function Select({ field, spec, value, set, attributes }: ControlProps) {
  const needsBlank = (field.initial === "" || value === "") && !field.options.some((option) => option.value === "");
  const chosen = field.options.find((option) => textOf(option.value) === textOf(value));
  return (
    <>
      <select
        {...attributes}
        class="control"
        value={textOf(value)}
        onChange={(event) => set(event.currentTarget.value)}
      >
        {needsBlank && <option value="">{spec.placeholder || t("choose")}</option>}
        {field.options.map((option) => (
          <option key={textOf(option.value)} value={textOf(option.value)}>
            {option.label}
          </option>
        ))}
      </select>
      {chosen?.description && <p class="help">{chosen.description}</p>}
    </>
  );
}
