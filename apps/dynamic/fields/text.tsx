import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";
import { TextArea } from "./textarea.tsx";

export function TextInput(props: ControlProps) {
  const { field, spec, value, set, attributes } = props;
  // An input drops line breaks from what it shows, though they would be sent.
  if (/[\r\n]/.test(textOf(field.initial))) return <TextArea {...props} />;
  return (
    <input
      {...attributes}
      class={spec.mono ? "control mono" : "control"}
      type={field.type as "text"}
      autocomplete="off"
      placeholder={spec.placeholder}
      value={textOf(value)}
      onInput={(event) => set(event.currentTarget.value)}
    />
  );
}
