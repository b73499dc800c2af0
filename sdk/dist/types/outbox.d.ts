import type { Link } from "./link.ts";
import type { Refusal, Send } from "./protocol.ts";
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
/** Answers that are not on disk yet. They go in order, each under one id, until the server replies. */
export declare class Outbox {
    #private;
    parcels: readonly Parcel[];
    /** Why the server cannot store the first parcel, such as a full disk. */
    trouble: string;
    constructor(link: Link, owner: OutboxOwner);
    add(parcel: Parcel): void;
    flush(): Promise<void>;
}
