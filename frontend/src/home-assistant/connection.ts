import { EngineClient } from "../engine/client";
import { type Connection, EngineError, type Subscriber } from "../engine/connection";
import type { Changes, Json, Role } from "../engine/types";
import type { HassSocket } from "./hass";

const RETRY_MS = 2000;
const OFFLINE_CODES = ["engine_unavailable", "not_found"];

interface News {
  subscription: number;
  role: Role;
  changes?: Changes;
  whole?: boolean;
  problem?: string;
}

interface EntityState {
  entity_id: string;
  attributes: { friendly_name?: string };
}

interface Refusal {
  code?: number | string;
  message?: string;
  details?: Json;
}

/** The way to an engine through Home Assistant's WebSocket. */
export class HassConnection implements Connection {
  readonly standalone = false;
  role: Role = "read";
  /** Why the engine is away, once Home Assistant has said so. */
  problem?: string;
  private subscription?: number;

  constructor(
    private readonly socket: HassSocket,
    private readonly entryId: string | undefined,
  ) {}

  async mcpQuery(): Promise<string> {
    const { engines } = await this.socket.sendMessagePromise<{ engines: unknown[] }>({
      type: "hypercolor/engines",
    });
    return engines.length > 1 && this.entryId ? `config_entry_id=${this.entryId}` : "";
  }

  async entities(): Promise<Record<string, string>> {
    const states = await this.socket.sendMessagePromise<EntityState[]>({ type: "get_states" });
    return Object.fromEntries(
      states.map((each) => [each.entity_id, each.attributes.friendly_name ?? each.entity_id]),
    );
  }

  async call(command: string, args: Json): Promise<unknown> {
    const { subscription } = this;
    if (subscription === undefined) throw EngineError.offline();
    const message = { type: "hypercolor/call", subscription, command, arguments: args };
    try {
      return await this.socket.sendMessagePromise(message);
    } catch (error) {
      const { code, message, details } = error as Refusal;
      // A lost socket rejects with no code of its own.
      if (!code || OFFLINE_CODES.includes(String(code))) throw EngineError.offline();
      throw new EngineError(message ?? "", code, details);
    }
  }

  subscribe(subscriber: Subscriber): () => void {
    let attempt = 0;
    let timer = 0;
    let unsubscribe: (() => Promise<void>) | undefined;

    // A new socket numbers its messages afresh, so nothing of the old one may be sent on it.
    const forget = () => {
      attempt++;
      clearTimeout(timer);
      unsubscribe = this.subscription = this.problem = undefined;
    };
    const disconnected = () => {
      forget();
      subscriber.lost();
    };
    const receive = ({ subscription, role, changes, whole, problem }: News) => {
      this.subscription = problem ? undefined : subscription;
      this.role = role;
      this.problem = problem;
      this.socket.sendMessagePromise({ type: "hypercolor/acknowledge", subscription }).catch(noop);
      if (problem || whole) subscriber.lost();
      if (changes) subscriber.changed(changes);
    };
    // The library would try only once, and a restarted Home Assistant loads us later than that.
    const dial = async () => {
      forget();
      const mine = attempt;
      try {
        const end = await this.socket.subscribeMessage<News>(
          (news) => mine === attempt && receive(news),
          { type: "hypercolor/subscribe", config_entry_id: this.entryId },
          { resubscribe: false },
        );
        if (mine === attempt) unsubscribe = end;
        else end().catch(noop);
      } catch {
        if (mine === attempt) timer = setTimeout(dial, RETRY_MS);
      }
    };

    this.socket.addEventListener("ready", dial);
    this.socket.addEventListener("disconnected", disconnected);
    if (this.socket.connected) void dial();
    return () => {
      this.socket.removeEventListener("ready", dial);
      this.socket.removeEventListener("disconnected", disconnected);
      unsubscribe?.().catch(noop);
      forget();
    };
  }
}

function noop(): void {}

const clients = new WeakMap<HassSocket, Map<string | undefined, EngineClient>>();

/** Returns the one client that a page has for an entry. Without one, it is the usual engine. */
export function engineOf(socket: HassSocket, entryId: string | undefined): EngineClient {
  const ofSocket = clients.get(socket) ?? new Map();
  clients.set(socket, ofSocket);
  if (!ofSocket.has(entryId)) {
    ofSocket.set(entryId, new EngineClient(new HassConnection(socket, entryId)));
  }
  return ofSocket.get(entryId);
}
