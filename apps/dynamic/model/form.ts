import { signal } from "@preact/signals";
import type { FieldFault, OfferedField } from "../../../sdk/src/protocol.ts";
import type { Drafts } from "./drafts.ts";
import type { Page } from "./page.ts";
import { isRecord, textOf } from "./pointer.ts";

/** A draft belongs to a field only while that is still asking the same thing. */
const draftName = (field: OfferedField) => JSON.stringify([field.key, field.type, field.label]);

/** The page's fields. It only holds what was entered: the server types and checks it. */
export class Form {
  readonly faults = signal<FieldFault[]>([]);
  readonly #page: Page;
  readonly #drafts: Drafts;

  constructor(page: Page, drafts: Drafts) {
    this.#page = page;
    this.#drafts = drafts;
  }

  /** What the field shows: the page's decision, else the draft, else its initial value. */
  value(field: OfferedField): unknown {
    const decided = this.#page.decision.value?.value;
    if (isRecord(decided) && Object.hasOwn(decided, field.key)) return decided[field.key];
    return this.#draft(field) ?? field.initial;
  }

  set(field: OfferedField, value: unknown): void {
    this.#drafts.set(this.#page.turn.value, draftName(field), value);
    if (this.faults.value.length > 0) this.faults.value = this.faults.value.filter(({ key }) => key !== field.key);
  }

  restore(values: Record<string, unknown>): void {
    for (const field of this.#page.offer.value.fields) {
      if (Object.hasOwn(values, field.key) && field.type !== "static") this.set(field, values[field.key] ?? "");
    }
  }

  /** The fields that were touched. The server knows the others. */
  entered(): Record<string, unknown> {
    const drafts = this.#page.offer.value.fields.map((field) => [field.key, this.#draft(field)]);
    return Object.fromEntries(drafts.filter(([, value]) => value !== undefined));
  }

  /** A choice that is no longer offered cannot be shown, so it must not be sent. */
  #draft(field: OfferedField): unknown {
    const draft = this.#drafts.get(this.#page.turn.value, draftName(field));
    if (draft === undefined || draft === "" || field.options.length === 0) return draft;
    const offered = (choice: unknown) => field.options.some((option) => textOf(option.value) === textOf(choice));
    if (Array.isArray(draft)) return draft.filter(offered);
    return offered(draft) ? draft : undefined;
  }
}
