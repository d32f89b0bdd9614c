import { type Connection, EngineError } from "./connection";
import { sleep } from "./timing";
import type { Changes, Json, Lights, Role } from "./types";

const ROLES: Role[] = ["read", "control", "admin"];
const CHUNK_BYTES = 512 * 1024;
const MOST_ANSWERS = 200;
const CHANGES_PAUSE_MS = 100;
const FAILURE_PAUSE_MS = 1000;

/**
 * When a cached reply is asked for again: after a change to a topic of `wait_for_changes`, only
 * after an engine restart (`start`), or at an age in milliseconds.
 */
export type Freshness =
  "state" | "library" | "looks" | "scenes" | "set_up" | "members" | "floor_plan" | "start" | number;

export interface Answer<T> {
  /** The last reply, which stays while a newer one is on its way. */
  value?: T;
  error?: EngineError;
}

interface Entry extends Answer<unknown> {
  revision?: string;
  busy?: boolean;
}

/** One engine as the views see it. It follows the engine only while it has a listener. */
export class EngineClient {
  /** The subscribed state. It stays while the engine is away. */
  lights?: Lights;
  online = false;
  /** Rises with each new connection, after which nothing cached can be trusted. */
  session = 0;
  private revisions?: Record<string, string>;
  private pushes = 0;
  private unsubscribe?: () => void;
  private readonly listeners = new Set<() => void>();
  private readonly answers = new Map<string, Entry>();

  constructor(readonly connection: Connection) {}

  can(role: Role): boolean {
    return ROLES.indexOf(this.connection.role) >= ROLES.indexOf(role);
  }

  call<T = Json>(command: string, args: object = {}): Promise<T> {
    return this.connection.call(command, args as Json) as Promise<T>;
  }

  /** Calls `listener` after each change to the state or to a cached reply. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    this.unsubscribe ??= this.connection.subscribe({
      changed: (changes) => this.apply(changes),
      lost: () => {
        this.online = false;
        this.notify();
      },
    });
    return () => {
      this.listeners.delete(listener);
      if (this.listeners.size) return;
      this.unsubscribe?.();
      this.unsubscribe = undefined;
      this.online = false;
    };
  }

  /** Returns a command's cached reply, and asks again if that is out of date. */
  query<T>(command: string, args: object = {}, freshness: Freshness = "state"): Answer<T> {
    return this.cached(command + JSON.stringify(args), () => this.call(command, args), freshness);
  }

  /** As `query`, for a value that takes several calls. */
  cached<T>(key: string, load: () => Promise<T>, freshness: Freshness): Answer<T> {
    const entry = this.answers.get(key) ?? {};
    this.answers.delete(key);
    this.answers.set(key, entry);
    const [oldest = ""] = this.answers.keys();
    if (this.answers.size > MOST_ANSWERS) this.answers.delete(oldest);
    const revision = this.revision(freshness);
    if (this.online && this.revisions && !entry.busy && entry.revision !== revision) {
      entry.revision = revision;
      void this.fill(entry, load);
    }
    return entry as Answer<T>;
  }

  /** Returns a text that changes whenever replies of this freshness go out of date. */
  revision(freshness: Freshness): string {
    if (typeof freshness === "number") return `${Math.floor(performance.now() / freshness)}`;
    const pushes = freshness === "state" ? this.pushes : 0;
    return `${this.session} ${pushes} ${this.revisions?.[freshness]}`;
  }

  /** Sends a file through `upload_chunk`, and returns the `upload_id` for another command. */
  async upload(file: Blob, onProgress?: (share: number) => void): Promise<string> {
    if (!file.size) throw new EngineError("The file is empty.", "empty");
    let upload_id: string | undefined;
    for (let offset = 0; !upload_id || offset < file.size; offset += CHUNK_BYTES) {
      const data = await toBase64(file.slice(offset, offset + CHUNK_BYTES));
      const which: Json = upload_id ? { upload_id, offset } : { size: file.size };
      ({ upload_id } = await this.call<{ upload_id: string }>("upload_chunk", { data, ...which }));
      onProgress?.(Math.min((offset + CHUNK_BYTES) / file.size, 1));
    }
    return upload_id;
  }

  private async fill(entry: Entry, load: () => Promise<unknown>): Promise<void> {
    entry.busy = true;
    try {
      entry.value = await load();
      entry.error = undefined;
    } catch (error) {
      entry.error = error as EngineError;
    }
    entry.busy = false;
    this.notify();
  }

  private apply(changes: Changes): void {
    const isFirst = !this.online;
    const lights = (isFirst ? {} : { ...this.lights }) as Changes;
    for (const [section, entries] of Object.entries(changes)) {
      const merged = Object.entries({ ...lights[section], ...entries });
      lights[section] = Object.fromEntries(merged.filter(([, entry]) => entry !== null));
    }
    this.lights = lights as unknown as Lights;
    this.pushes++;
    this.online = true;
    if (isFirst) void this.followRevisions(++this.session);
    this.notify();
  }

  private async followRevisions(session: number): Promise<void> {
    const isCurrent = () => this.online && this.session === session;
    this.revisions = undefined;
    while (isCurrent()) {
      try {
        const known: object | undefined = this.revisions;
        const reply: { revisions: Record<string, string> } = await this.call("wait_for_changes", {
          known,
        });
        if (!isCurrent()) return;
        this.revisions = reply.revisions;
        this.notify();
        await sleep(CHANGES_PAUSE_MS);
      } catch {
        await sleep(FAILURE_PAUSE_MS);
      }
    }
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}

function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
