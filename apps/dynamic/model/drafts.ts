import { signal, untracked } from "@preact/signals";
import { keysUnder, recall, remember } from "../../../sdk/src/storage.ts";

interface Stored {
  turn: number;
  savedAt: number;
  values: Record<string, unknown>;
}

const prefix = "draft:";
const life = 30 * 24 * 60 * 60 * 1000;

/** Counts other tabs' changes to the storage, so that two tabs share their drafts and neither overwrites the other's. */
const foreignChanges = signal(0);
addEventListener("storage", ({ key }) => key?.includes(prefix) && foreignChanges.value++);

/** What the person has entered and not yet sent. It outlives a reload, and ends with its turn. */
export class Drafts {
  readonly #key: string;
  readonly #stored;
  /** What another tab stored since this one last did. */
  #foreign?: { stored?: Stored };
  #changesSeen = foreignChanges.peek();

  constructor(project: string, session: string) {
    this.#key = `${prefix}${project}:${session}`;
    this.#stored = signal(recall<Stored>("localStorage", this.#key));
  }

  get(turn: number, name: string): unknown {
    const stored = this.#latest();
    return stored?.turn === turn ? stored.values[name] : undefined;
  }

  set(turn: number, name: string, value: unknown): void {
    const stored = untracked(() => this.#latest());
    this.#save({ turn, savedAt: Date.now(), values: { ...(stored?.turn === turn && stored.values), [name]: value } });
  }

  /** Takes an earlier turn's text out of the browser's storage. */
  endBefore(turn: number): void {
    if ((untracked(() => this.#latest())?.turn ?? turn) < turn) this.#save(undefined);
  }

  #latest(): Stored | undefined {
    const own = this.#stored.value;
    if (foreignChanges.value !== this.#changesSeen) {
      this.#changesSeen = foreignChanges.value;
      this.#foreign = { stored: recall<Stored>("localStorage", this.#key) };
    }
    return this.#foreign ? this.#foreign.stored : own;
  }

  #save(stored: Stored | undefined): void {
    this.#foreign = undefined;
    this.#stored.value = stored;
    remember("localStorage", this.#key, stored);
  }
}

export function pruneDrafts(): void {
  for (const key of keysUnder("localStorage", prefix)) {
    if (Date.now() - (recall<Stored>("localStorage", key)?.savedAt ?? 0) > life)
      remember("localStorage", key, undefined);
  }
}
