import { useLayoutEffect, useRef } from "preact/hooks";
import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";

/** The browser hides text that is no number or date. This stands for it, so that it is refused, not sent as empty. */
const unparsed = "?";

const entered = (input: HTMLInputElement) => (input.validity.badInput ? unparsed : input.value);

/** A number, a date, or a date and time. */
export function ParsedInput({ field, spec, value, set, attributes }: ControlProps) {
  const input = useRef<HTMLInputElement>(null);
  const text = textOf(value);
  // Setting the value on each render would wipe a half-typed "-" or "1e".
  useLayoutEffect(() => {
    if (!input.current || entered(input.current) === text) return;
    if (text === unparsed) set("");
    else input.current.value = text;
  }, [text]);
  return (
    <input
      {...attributes}
      ref={input}
      class="control"
      type={(field.type === "datetime" ? "datetime-local" : field.type) as "number"}
      min={spec.min?.toString()}
      max={spec.max?.toString()}
      step={field.type === "number" ? (spec.step?.toString() ?? "any") : undefined}
      placeholder={spec.placeholder}
      onInput={(event) => set(entered(event.currentTarget))}
      onKeyUp={(event) => entered(event.currentTarget) === text || set(entered(event.currentTarget))}
      onWheel={(event) => event.currentTarget.blur()}
    />
  );
}
