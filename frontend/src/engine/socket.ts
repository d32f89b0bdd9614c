import { type Connection, EngineError, type Subscriber } from "./connection";
import type { Changes, Json } from "./types";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** The engine answers a wait within 20 s, so a longer silence is a dead link. */
const SILENCE_MS = 45_000;
const UNAUTHORIZED = -32001;

export type Credential = { token: string } | { code: string };

interface Message {
  id?: number | null;
  event?: "signed_in" | "state";
  token?: string;
  changes?: Changes;
  result?: unknown;
  error?: { code: number; message: string; details?: Json };
}

interface Doorman {
  admitted(token: string): void;
  refused(): void;
}

/** The engine's own WebSocket, on the origin that served the page. */
export class SocketConnection implements Connection {
  readonly role = "admin";
  readonly standalone = true;
  private signedIn?: WebSocket;
  private lastId = 0;
  private readonly waiting = new Map<number, (reply: Message | undefined) => void>();

  constructor(
    private credential: Credential,
    private readonly doorman: Doorman,
  ) {}

  get token(): string | undefined {
    return "token" in this.credential ? this.credential.token : undefined;
  }

  call(command: string, args: Json): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.signedIn) throw EngineError.offline();
      const id = ++this.lastId;
      this.waiting.set(id, (reply) => {
        this.waiting.delete(id);
        const error = reply?.error;
        if (!reply) reject(EngineError.offline());
        else if (error) reject(new EngineError(error.message, error.code, error.details));
        else resolve(reply.result);
      });
      this.signedIn.send(JSON.stringify({ id, command, arguments: args }));
    });
  }

  subscribe(subscriber: Subscriber): () => void {
    let socket: WebSocket;
    let timer = 0;
    let retryMs = FIRST_RETRY_MS;

    const hangUp = () => {
      clearTimeout(timer);
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      this.signedIn = undefined;
      for (const settle of this.waiting.values()) settle(undefined);
    };
    const retry = () => {
      hangUp();
      subscriber.lost();
      timer = setTimeout(dial, retryMs);
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    };
    const expectNews = () => {
      clearTimeout(timer);
      timer = setTimeout(retry, SILENCE_MS);
    };
    const receive = (message: Message) => {
      expectNews();
      if (message.event === "signed_in") {
        retryMs = FIRST_RETRY_MS;
        this.begin(socket, message.token);
      } else if (message.changes) {
        subscriber.changed(message.changes);
      } else if (message.error?.code === UNAUTHORIZED) {
        hangUp();
        this.doorman.refused();
      } else if (message.id) {
        this.waiting.get(message.id)?.(message);
      }
    };
    const dial = () => {
      socket = new WebSocket(new URL("api/v1/ws", location.href).href.replace(/^http/, "ws"));
      socket.onopen = () => socket.send(JSON.stringify(this.credential));
      socket.onmessage = (event) => receive(JSON.parse(event.data));
      socket.onclose = retry;
      expectNews();
    };

    dial();
    return hangUp;
  }

  private begin(socket: WebSocket, token: string | undefined): void {
    this.signedIn = socket;
    socket.send(JSON.stringify({ command: "subscribe" }));
    if (token) this.credential = { token };
    if ("token" in this.credential) this.doorman.admitted(this.credential.token);
  }
}
