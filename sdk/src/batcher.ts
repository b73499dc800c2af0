import { type Client, isConsent, isDecision } from "./client.ts";
import { notice } from "./notice.ts";
import type { Parcel } from "./outbox.ts";
import type { Click, Refusal } from "./protocol.ts";
import { newID } from "./storage.ts";

interface Batch {
  parcel: Parcel;
  done: PromiseWithResolvers<void>;
  decides?: boolean;
  /** Set when the batch comes from the second click of a double click. */
  repeats?: boolean;
  refusal?: Refusal;
}

const changed: Refusal = { code: "changed", message: "The question changed, so your answer was not sent. Look again." };
const notConnected: Refusal = { code: "request", message: "Nothing was sent: call connect() and wait for it first." };

/** Binds what an app sends in one tick to the state on screen, and sends it as one. */
export class Batcher {
  readonly #client: Client;
  readonly #complain: (refusal: Refusal) => Error;
  readonly #sent = new Map<Parcel, Batch>();
  #gathering?: Batch;
  #lastDecision?: Batch;

  constructor(client: Client, complain: (refusal: Refusal) => Error) {
    this.#client = client;
    this.#complain = complain;
  }

  add(type: string, click: Click): Promise<void> {
    const { view, guarded } = this.#client;
    const offer = view?.question?.offer;
    this.#gathering ??= this.#begin(view?.progress.round ?? "");
    const batch = this.#gathering;
    batch.decides ||= isDecision(type);
    if (!offer) batch.refusal = notConnected;
    else if (guarded && isConsent(type)) batch.refusal = changed;
    batch.parcel.send.clicks.push({
      ...click,
      subject: (isConsent(type) ? offer?.subject : offer?.side_subject) ?? "",
    });
    return batch.done.promise;
  }

  /** Also takes a parcel from before a reload, for which nobody is waiting. */
  settle(parcel: Parcel, refusal: Refusal | undefined): void {
    const done = this.#sent.get(parcel)?.done;
    this.#sent.delete(parcel);
    if (refusal) {
      const error = this.#complain(refusal);
      done?.reject(error);
    } else {
      notice("");
      done?.resolve();
    }
  }

  #begin(round: string): Batch {
    const batch: Batch = {
      parcel: { session: this.#client.session, send: { id: newID(), round, clicks: [] } },
      done: Promise.withResolvers(),
      repeats: window.event instanceof MouseEvent && window.event.detail > 1,
    };
    queueMicrotask(() => this.#dispatch(batch));
    return batch;
  }

  #dispatch(batch: Batch): void {
    this.#gathering = undefined;
    const first = this.#lastDecision;
    if (batch.decides && batch.repeats && first) {
      // The second click shares the first one's fate, or would answer something unseen.
      if (actionsOf(batch) === actionsOf(first))
        return void first.done.promise.then(batch.done.resolve, batch.done.reject);
      batch.refusal = changed;
    }
    this.#lastDecision = batch.decides ? batch : undefined;
    this.#sent.set(batch.parcel, batch);
    if (batch.refusal) this.settle(batch.parcel, batch.refusal);
    else this.#client.outbox.add(batch.parcel);
  }
}

const actionsOf = ({ parcel }: Batch): string =>
  JSON.stringify([parcel.send.round, parcel.send.clicks.map((click) => [click.action_id, click.type, click.subject])]);
