import type { Exactness } from "./json.ts";
import { Link, type LinkOwner } from "./link.ts";
import { Outbox, type OutboxOwner, type Parcel } from "./outbox.ts";
import type { Actions, Greeting, Message, Progress, Question, Refusal, Summary } from "./protocol.ts";
export declare const isConsent: (type: string) => boolean;
export declare const isDecision: (type: string) => boolean;
export interface View {
    progress: Progress;
    /** The last valid question, which stays while state.json has a fault. */
    question?: Question;
    revision: string;
    actions?: Actions;
}
export interface ClientOptions {
    sdk: boolean;
    exactness: Exactness;
    session: string;
    /** Something on the client changed. */
    changed(): void;
    settled(parcel: Parcel, refusal: Refusal | undefined): void;
}
/** One page's knowledge of the server. The SDK and the built-in apps are both drawn from it. */
export declare class Client implements LinkOwner, OutboxOwner {
    #private;
    readonly sdk: boolean;
    readonly exactness: Exactness;
    readonly link: Link;
    readonly outbox: Outbox;
    session: string;
    greeting?: Greeting;
    view?: View;
    sessions: Summary[];
    /** True while consent is disabled because the question just changed. */
    guarded: boolean;
    constructor(options: ClientOptions);
    /** Moves to another session. Guard it when the person did not ask for the move. */
    show(session: string, guard?: boolean): void;
    revision(): string;
    receive(message: Message): void;
    statusChanged(): void;
    outboxChanged(): void;
    settled(parcel: Parcel, refusal: Refusal | undefined): void;
}
