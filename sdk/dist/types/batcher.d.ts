import { type Client } from "./client.ts";
import type { Parcel } from "./outbox.ts";
import type { Click, Refusal } from "./protocol.ts";
/** Binds what an app sends in one tick to the state on screen, and sends it as one. */
export declare class Batcher {
    #private;
    constructor(client: Client, complain: (refusal: Refusal) => Error);
    add(type: string, click: Click): Promise<void>;
    /** Also takes a parcel from before a reload, for which nobody is waiting. */
    settle(parcel: Parcel, refusal: Refusal | undefined): void;
}
