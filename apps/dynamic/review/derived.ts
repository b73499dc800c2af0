import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";

/** Redraws a component when the result changes, and not whenever a signal behind it does. `key` is the prop that it reads. */
export const useDerived = <T>(derive: () => T, key: unknown): T => useMemo(() => computed(derive), [key]).value;
