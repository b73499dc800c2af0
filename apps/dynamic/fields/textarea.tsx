import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";

export const TextArea = ({ spec, value, set, attributes }: ControlProps) => (
  <textarea
    {...attributes}
    class={spec.mono ? "control mono" : "control"}
    rows={Number(spec.rows ?? 3)}
    placeholder={spec.placeholder}
    value={textOf(value)}
    onInput={(event) => set(event.currentTarget.value)}
  />
);
