import type { Link } from "./link.ts";
import type { Refusal, Send } from "./protocol.ts";
import { recall, remember } from "./storage.ts";

export interface Parcel {
  session: string;
  send: Send;
  /** Set for one that must not touch the browser's storage. */
  secret?: boolean;
}

export interface OutboxOwner {
  /** The queue, or the trouble that it is in, changed. */
  outboxChanged(): void;
  settled(parcel: Parcel, refusal: Refusal | undefined): void;
}

const retryInterval = 1000;

/** Answers that are not on disk yet. They go in order, each under one id, until the server replies. */
export class Outbox {
  parcels: readonly Parcel[] = recall<Parcel[]>("sessionStorage", "outbox") ?? [];
  /** Why the server cannot store the first parcel, such as a full disk. */
  trouble = "";
  readonly #link: Link;
  readonly #owner: OutboxOwner;
  #sending = false;

  constructor(link: Link, owner: OutboxOwner) {
    this.#link = link;
    this.#owner = owner;
  }

  add(parcel: Parcel): void {
    this.parcels = [...this.parcels, parcel];
    void this.flush();
    this.#changed();
  }

  async flush(): Promise<void> {
    const parcel = this.parcels[0];
    if (!parcel || this.#sending || this.#link.status !== "online") return;
    this.#sending = true;
    const refusal = await this.#link
      .answer(parcel.session, parcel.send)
      .catch((): Refusal => ({ code: "unavailable", message: "" }));
    this.#sending = false;
    if (refusal?.code === "unavailable") {
      this.trouble = refusal.message;
      this.#owner.outboxChanged();
      setTimeout(() => void this.flush(), retryInterval);
      return;
    }
    this.trouble = "";
    this.parcels = this.parcels.slice(1);
    void this.flush();
    this.#changed();
    this.#owner.settled(parcel, refusal);
  }

  #changed(): void {
    const kept = this.parcels.filter((parcel) => !parcel.secret);
    remember("sessionStorage", "outbox", kept.length > 0 ? kept : undefined);
    this.#owner.outboxChanged();
  }
}
