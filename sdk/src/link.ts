import { type Exactness, parse, stringify } from "./json.ts";
import type { Message, Refusal, Send } from "./protocol.ts";
import { newID } from "./storage.ts";
import { findToken } from "./token.ts";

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

const socketPatience = 2000;
const pollInterval = 400;
const pollsBetweenSockets = 25;
const quickRetries = 200;
/** Larger answers go over HTTP, which can refuse one without dropping the connection. */
const largestOnSocket = 64_000;
const closeUnauthorized = 4401;

/** The connection: a WebSocket where one works, and HTTP polling where not. It mends itself. */
export class Link {
  status: LinkStatus = "connecting";
  readonly #owner: LinkOwner;
  readonly #page = newID();
  readonly #acks = new Map<string, (refusal: Refusal | undefined | Error) => void>();
  #token = "";
  #socket?: WebSocket;
  #life?: AbortController;
  #wake = () => {};

  constructor(owner: LinkOwner) {
    this.#owner = owner;
  }

  open(): void {
    if (this.#life) return;
    this.#life = new AbortController();
    const { signal } = this.#life;
    for (const event of ["hashchange", "focus", "online"]) addEventListener(event, () => this.#wake(), { signal });
    void this.#run(signal);
  }

  close(): void {
    this.#life?.abort();
    this.#life = undefined;
    this.#set("offline");
  }

  /** Asks for the owner's session, which has changed. */
  switched(): void {
    this.#socket?.send(JSON.stringify({ type: "view", session: this.#owner.session }));
    this.#wake();
  }

  request(route: string, query: Record<string, string>, init?: RequestInit): Promise<Response> {
    return fetch(`/_api/${route}?${new URLSearchParams(query)}`, {
      ...init,
      headers: { Authorization: `Bearer ${this.#token}` },
    });
  }

  /** Resolves to the server's refusal, or to nothing once saved. Rejects if no reply came. */
  async answer(session: string, send: Send): Promise<Refusal | undefined> {
    const socket = this.#socket;
    const body = stringify(send);
    if (socket && body.length < largestOnSocket) {
      socket.send(`{"type":"answer","session":${JSON.stringify(session)},"send":${body}}`);
      return new Promise((resolve, reject) =>
        this.#acks.set(send.id, (reply) => (reply instanceof Error ? reject(reply) : resolve(reply))),
      );
    }
    const response = await this.request("answer", { session }, { method: "POST", body });
    const reply = (await response.json()) as { saved?: boolean; error?: Refusal };
    if (response.status === 401 || !(reply.saved || reply.error))
      throw new Error("no reply from this project's server");
    if (!this.#socket) await this.#poll("");
    return reply.error;
  }

  #set(status: LinkStatus): void {
    if (status === this.status) return;
    this.status = status;
    this.#owner.statusChanged();
  }

  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  async #run(signal: AbortSignal): Promise<void> {
    this.#token = await findToken().catch(() => "");
    while (!signal.aborted) {
      if (await this.#listen(signal)) {
        if (!signal.aborted) this.#set("offline");
      } else {
        for (let n = 0; n < pollsBetweenSockets && !signal.aborted && (await this.#poll(this.#page)); n++) {
          await this.#pause(pollInterval);
        }
      }
      // Browsers delay a socket after failed ones, so HTTP finds out when the server is back.
      for (let tries = 0; this.status !== "online" && !signal.aborted; tries++) {
        await this.#pause(tries < quickRetries && this.status === "offline" ? 250 : 1500);
        this.#token = await findToken().catch(() => this.#token);
        if (!signal.aborted) await this.#poll("");
      }
    }
  }

  /** Runs a socket until it closes, and resolves to whether it ever worked. */
  #listen(signal: AbortSignal): Promise<boolean> {
    return new Promise<boolean>((resolve) => {
      const socket = new WebSocket(`${location.origin.replace("http", "ws")}/_ws`);
      const close = () => socket.close();
      const giveUp = setTimeout(close, socketPatience);
      let greeted = "";
      signal.addEventListener("abort", close);
      socket.onopen = () => {
        clearTimeout(giveUp);
        greeted = this.#owner.session;
        socket.send(JSON.stringify({ type: "hello", token: this.#token, session: greeted, sdk: this.#owner.sdk }));
      };
      socket.onmessage = (event: MessageEvent<string>) => {
        if (this.#socket !== socket) {
          this.#socket = socket;
          if (greeted !== this.#owner.session) this.switched();
        }
        this.#receive(parse<Message>(event.data, this.#owner.exactness));
      };
      socket.onclose = (event) => {
        const worked = this.#socket === socket;
        signal.removeEventListener("abort", close);
        if (worked) this.#socket = undefined;
        for (const settle of this.#acks.values()) settle(new Error("the socket closed"));
        this.#acks.clear();
        if (event.code === closeUnauthorized) this.#set("unauthorized");
        resolve(worked);
      };
    }).catch(() => false);
  }

  async #poll(page: string): Promise<boolean> {
    const owner = this.#owner;
    try {
      const query = { session: owner.session, revision: owner.revision(), page, ...(owner.sdk && { sdk: "1" }) };
      const response = await this.request("poll", query);
      if (!response.ok) {
        this.#set(response.status === 401 ? "unauthorized" : "offline");
        return false;
      }
      for (const message of parse<Message[]>(await response.text(), owner.exactness)) this.#receive(message);
      return true;
    } catch {
      this.#set("offline");
      return false;
    }
  }

  #receive(message: Message): void {
    if (!this.#life) return;
    if (message.type === "ack") {
      this.#acks.get(message.id)?.(message.error);
      this.#acks.delete(message.id);
      return;
    }
    this.#owner.receive(message);
    if (message.type === "view") this.#set("online");
  }
}
