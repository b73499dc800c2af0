import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { FieldFault, OfferedField } from "../../../sdk/src/protocol.ts";
import { type Effects, effectsOf, within } from "./behaviors.ts";
import type { Drafts } from "./drafts.ts";
import type { Page } from "./page.ts";
import { at, isRecord, textOf } from "./pointer.ts";

export type FieldSpec = NonNullable<OfferedField["spec"]>;

/** The page's fields. It only holds what was entered: the server types and checks it. */
export class Form {
  readonly faults = signal<FieldFault[]>([]);
  readonly #page: Page;
  readonly #drafts: Drafts;
  /** Passwords, which stay out of the browser's storage. */
  readonly #secrets = signal<Record<string, unknown>>({});

  readonly #effects: ReadonlySignal<Effects> = computed(() => {
    const { state, offer } = this.#page.question.value;
    return effectsOf(
      state,
      state.behaviors ? offer.fields.map((field) => ({ ...field, value: this.value(field) })) : [],
    );
  });

  /** Where the first field that broke a rule is, so that its page, tab and section can open. */
  readonly faultAt: ReadonlySignal<string | undefined> = computed(() => {
    const key = this.#page.refusal.value?.fields?.[0]?.key;
    return this.#page.offer.peek().fields.find((field) => field.key === key)?.pointer;
  });

  constructor(page: Page, drafts: Drafts) {
    this.#page = page;
    this.#drafts = drafts;
  }

  spec(field: OfferedField): FieldSpec {
    return field.spec ?? at<FieldSpec>(this.#page.state.value, field.pointer) ?? {};
  }

  /** Whether behaviors hide, or disable, what has this name at this pointer. */
  is(effect: keyof Effects, name: string | undefined, pointer: string): boolean {
    return within(this.#effects.value[effect], this.#page.state.value, name, pointer);
  }

  /** What the field shows: the page's decision, else the draft, else its initial value. */
  value(field: OfferedField): unknown {
    return this.#sent(this.#page.decision.value?.value, field) ?? this.#draft(field) ?? field.initial;
  }

  set(field: OfferedField, value: unknown): void {
    if (field.type === "password") this.#secrets.value = { ...this.#secrets.value, [this.#name(field)]: value };
    else this.#drafts.set(this.#page.turn.value, this.#name(field), value);
    if (this.faults.value.length > 0) this.faults.value = this.faults.value.filter(({ key }) => key !== field.key);
  }

  restore(values: Record<string, unknown>): void {
    for (const field of this.#page.offer.value.fields) {
      const value = this.#sent(values, field);
      // Rows were ticked by their place in a table that has since changed.
      if (value !== undefined && field.type !== "static" && field.type !== "selection") this.set(field, value);
    }
  }

  /** The fields that were touched and are not hidden. The server knows the others. */
  entered(): Record<string, unknown> {
    const visible = this.#page.offer.value.fields.filter(({ key, owner }) => !this.is("hidden", key, owner));
    return Object.fromEntries(
      visible.map((field) => [field.key, this.#draft(field)]).filter(([, value]) => value !== undefined),
    );
  }

  /** A field's part of an answer's value, which a JSON Schema may have nested. */
  #sent(answer: unknown, field: OfferedField): unknown {
    if (!field.spec)
      return isRecord(answer) && Object.hasOwn(answer, field.key) ? (answer[field.key] ?? "") : undefined;
    const path = field.key.split(/(?<!\\)\./).map((name) => name.replaceAll("\\.", "."));
    const isWhole = field.key === "value" && !(isRecord(answer) && "value" in answer);
    const value = isWhole ? answer : path.reduce((node, name) => (isRecord(node) ? node[name] : undefined), answer);
    if (value === undefined || value === null) return undefined;
    if (field.spec.entry === "lines" && Array.isArray(value)) return value.map(textOf).join("\n");
    return field.spec.entry === "json" ? JSON.stringify(value, null, 2) : value;
  }

  /** A draft belongs to a field only while that is still asking the same thing. */
  #name({ key, type, label, owner }: OfferedField): string {
    const rows = type === "selection" && this.#page.offer.value.contents[owner.replace(/\/selectable$/, "")]?.digest;
    return JSON.stringify([key, type, label, rows, type === "password" && this.#page.turn.value]);
  }

  /** A choice that is no longer offered cannot be shown, so it must not be sent. */
  #draft(field: OfferedField): unknown {
    const name = this.#name(field);
    const draft = field.type === "password" ? this.#secrets.value[name] : this.#drafts.get(this.#page.turn.value, name);
    if (draft === undefined || draft === "" || field.options.length === 0) return draft;
    if (field.type === "autocomplete" || this.spec(field).other) return draft;
    const offered = new Set(field.options.map((option) => textOf(option.value)));
    if (Array.isArray(draft)) return draft.filter((choice) => offered.has(textOf(choice)));
    return offered.has(textOf(draft)) ? draft : undefined;
  }
}
