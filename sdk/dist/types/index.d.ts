import type { Actions, Manifest } from "./protocol.ts";
import type { State as BuiltInState, Action as RequestedAction, Status } from "./state.ts";
export type { Action, Actions, Manifest } from "./protocol.ts";
export type { RequestedAction, Status };
/** The state, with a custom app's own `data`. */
export type State<Data = Record<string, unknown>> = Omit<BuiltInState, "data"> & {
    data?: Data;
};
export type Metadata = Record<string, unknown>;
/** An answer that is on disk. */
export interface Saved {
    action_id: string;
    type: string;
    value: unknown;
    metadata: Metadata;
}
export interface Events<Data> {
    connected: {
        state: State<Data> | null;
        manifest: Manifest | null;
    };
    disconnected: Record<string, never>;
    state_updated: State<Data>;
    manifest_updated: Manifest;
    actions_updated: Actions;
    actions_cleared: Record<string, never>;
    close: {
        message: string;
    };
    error: {
        message: string;
        code: string;
    };
}
/** A custom app's connection to the agent. */
export declare class OpenWebGoggles<Data = Record<string, unknown>> {
    #private;
    /** Formats an ISO 8601 time for the person's locale. Anything else comes back as it is. */
    static formatTimestamp(iso?: string | null): string;
    /** Resolves once the state has arrived. From then on the SDK reconnects by itself. */
    connect(): Promise<this>;
    disconnect(): void;
    isConnected(): boolean;
    getState(): State<Data> | null;
    getStatus(): Status | null;
    getData(): Data | null;
    getRequestedActions(): RequestedAction[];
    getManifest(): Manifest | null;
    /** Calls back with the current state at once, and with each later one. Returns the unsubscribe. */
    onStateUpdate(listener: (state: State<Data>) => void): () => void;
    onManifestUpdate(listener: (manifest: Manifest) => void): () => void;
    /** Returns the unsubscribe. */
    on<Name extends keyof Events<Data>>(name: Name, listener: (event: Events<Data>[Name]) => void): () => void;
    /** Resolves when the answer is on disk. Everything sent in one tick is stored together. */
    sendAction(id: string, type: string, value?: unknown, metadata?: Metadata): Promise<Saved>;
    approve(id: string, metadata?: Metadata): Promise<Saved>;
    reject(id: string, metadata?: Metadata): Promise<Saved>;
    confirm(id: string, metadata?: Metadata): Promise<Saved>;
    submitInput(id: string, value: unknown, metadata?: Metadata): Promise<Saved>;
    selectOption(id: string, value: unknown, metadata?: Metadata): Promise<Saved>;
}
export default OpenWebGoggles;
