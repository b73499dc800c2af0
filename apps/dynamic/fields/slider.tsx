import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";

export function Slider({ spec, value, set, attributes }: ControlProps) {
  const shown = [textOf(value), spec.unit].filter(Boolean).join(" ");
  const isWhole = [spec.min, spec.max, spec.value, spec.default].every((number) =>
    Number.isInteger(Number(number ?? 0)),
  );
  return (
    <div class="slider">
      <input
        {...attributes}
        aria-valuetext={shown}
        type="range"
        min={textOf(spec.min ?? 0)}
        max={textOf(spec.max ?? 100)}
        step={textOf(spec.step ?? (isWhole ? 1 : 0.01))}
        value={textOf(value)}
        onInput={(event) => set(event.currentTarget.value)}
      />
      <span aria-hidden="true">{shown}</span>
    </div>
  );
}
