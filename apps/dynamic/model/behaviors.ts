// Draws what contract/state/behavior.go decides. contract/state/testdata/behaviors.json tests both.

import { isNumber } from "../../../sdk/src/json.ts";
import type { Behavior, Condition, State } from "../../../sdk/src/state.ts";
import { at, textOf } from "./pointer.ts";

export interface Effects {
  hidden: Set<string>;
  disabled: Set<string>;
}

interface Entry {
  key: string;
  owner: string;
  value: unknown;
}

/** Whether a name, or the id of any section around a pointer, is among names. */
export function within(names: Set<string>, state: State, name: string | undefined, pointer: string): boolean {
  if (names.size === 0) return false;
  const sections = [...pointer.matchAll(/\/sections\/\d+/g)].map((match) =>
    pointer.slice(0, match.index + match[0].length),
  );
  return [name, ...sections.map((section) => at<string>(state, `${section}/id`))].some((id) => id && names.has(id));
}

/** A hidden field counts as empty, so hiding one hides what hangs on it. That takes a pass for each link of a chain. */
export function effectsOf(state: State, fields: Entry[]): Effects {
  const behaviors = state.behaviors ?? [];
  let effects: Effects = { hidden: new Set(), disabled: new Set() };
  for (const _ of behaviors) {
    const { hidden } = effects;
    const values = new Map(
      fields.filter(({ key, owner }) => !within(hidden, state, key, owner)).map(({ key, value }) => [key, value]),
    );
    effects = {
      hidden: affected(behaviors, values, "show", "hide"),
      disabled: affected(behaviors, values, "enable", "disable"),
    };
    if (effects.hidden.size === hidden.size && [...hidden].every((name) => effects.hidden.has(name))) break;
  }
  return effects;
}

function affected(
  behaviors: Behavior[],
  values: Map<string, unknown>,
  letIn: "show" | "enable",
  keepOut: "hide" | "disable",
) {
  const holding = behaviors.filter(({ when }) => holds(when, values.get(when.field)));
  const admitted = new Set(holding.flatMap((behavior) => behavior[letIn] ?? []));
  return new Set([
    ...behaviors.flatMap((behavior) => behavior[letIn] ?? []).filter((name) => !admitted.has(name)),
    ...holding.flatMap((behavior) => behavior[keepOut] ?? []),
  ]);
}

function same(value: unknown, wanted: unknown): boolean {
  const text = textOf(value);
  return isNumber(wanted)
    ? /^[\d\s.eE+-]*\d[\s.]*$/.test(text) && Number(text) === Number(wanted)
    : text === textOf(wanted);
}

function holds(when: Condition, value: unknown): boolean {
  const choices = Array.isArray(value) ? value : [value];
  const among = (wanted: unknown[] = []) => choices.some((choice) => wanted.some((want) => same(choice, want)));
  const empty = Array.isArray(value) ? value.length === 0 : value === false || textOf(value) === "";
  const tests = {
    equals: () => among([when.equals]),
    notEquals: () => !among([when.notEquals]),
    in: () => among(when.in),
    notIn: () => !among(when.notIn),
    checked: () => (value === true) === when.checked,
    unchecked: () => (value === true) !== when.unchecked,
    empty: () => empty === when.empty,
    notEmpty: () => empty !== when.notEmpty,
    matches: () => choices.some((choice) => new RegExp(when.matches ?? "").test(textOf(choice))),
  };
  return Object.entries(tests).every(([name, test]) => !(name in when) || test());
}
