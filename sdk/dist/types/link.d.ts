import { type Exactness } from "./json.ts";
import type { Message, Refusal, Send } from "./protocol.ts";
export type LinkStatus = "connecting" | "online" | "offline" | "unauthorized";
export interface LinkOwner {
    /** True for a custom app's page. */
    sdk: boolean;
    exactness: Exactness;
    session: string;
    revision(): string;
    receive(message: Message): void;
    statusChanged(): void;
}
/** The connection: a WebSocket where one works, and HTTP polling where not. It mends itself. */
export declare class Link {
    #private;
    status: LinkStatus;
    constructor(owner: LinkOwner);
    open(): void;
    close(): void;
    /** Asks for the owner's session, which has changed. */
    switched(): void;
    request(route: string, query: Record<string, string>, init?: RequestInit): Promise<Response>;
    /** Resolves to the server's refusal, or to nothing once saved. Rejects if no reply came. */
    answer(session: string, send: Send): Promise<Refusal | undefined>;
}
