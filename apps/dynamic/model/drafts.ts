import { signal } from "@preact/signals";
import { keysUnder, recall, remember } from "../../../sdk/src/storage.ts";

interface Stored {
  turn: number;
  savedAt: number;
  values: Record<string, unknown>;
}

const prefix = "draft:";
const life = 30 * 24 * 60 * 60 * 1000;

/** What the person has entered and not yet sent. It outlives a reload, and ends with its turn. */
export class Drafts {
  readonly #key: string;
  readonly #stored;

  constructor(project: string, session: string) {
    this.#key = `${prefix}${project}:${session}`;
    this.#stored = signal(recall<Stored>("localStorage", this.#key));
  }

  get(turn: number, name: string): unknown {
    const stored = this.#stored.value;
    return stored?.turn === turn ? stored.values[name] : undefined;
  }

  set(turn: number, name: string, value: unknown): void {
    const stored = this.#stored.peek();
    this.#save({ turn, savedAt: Date.now(), values: { ...(stored?.turn === turn && stored.values), [name]: value } });
  }

  /** Takes an earlier turn's text out of the browser's storage. */
  endBefore(turn: number): void {
    if ((this.#stored.peek()?.turn ?? turn) !== turn) this.#save(undefined);
  }

  #save(stored: Stored | undefined): void {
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
