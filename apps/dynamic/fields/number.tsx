import { useLayoutEffect, useRef } from "preact/hooks";
import { textOf } from "../model/pointer.ts";
import type { ControlProps } from "./index.tsx";

/** The browser hides text that is no number. This stands for it, so that it is refused, not sent as empty. */
const notANumber = "?";

const entered = (input: HTMLInputElement) => (input.validity.badInput ? notANumber : input.value);

export function NumberInput({ spec, value, set, attributes }: ControlProps) {
  const input = useRef<HTMLInputElement>(null);
  const text = textOf(value);
  // Setting the value on each render would wipe a half-typed "-" or "1e".
  useLayoutEffect(() => {
    if (!input.current || entered(input.current) === text) return;
    if (text === notANumber) set("");
    else input.current.value = text;
  }, [text]);
  return (
    <input
      {...attributes}
      ref={input}
      class="control"
      type="number"
      min={spec.min?.toString()}
      max={spec.max?.toString()}
      step={spec.step?.toString() ?? "any"}
      placeholder={spec.placeholder}
      onInput={(event) => set(entered(event.currentTarget))}
      onWheel={(event) => event.currentTarget.blur()}
    />
  );
}
