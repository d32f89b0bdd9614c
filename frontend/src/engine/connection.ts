import { titleOf } from "../widgets/text";
import type { Changes, Json, Role } from "./types";

export interface Subscriber {
  /** The first changes, and the first after `lost`, must be the whole state. */
  changed(changes: Changes): void;
  lost(): void;
}

/** A way to an engine: its own WebSocket, or Home Assistant's. */
export interface Connection {
  readonly role: Role;
  /** Whether the page is the engine's own, and not inside Home Assistant. */
  readonly standalone: boolean;
  /** The engine's token, which only its own page has. */
  readonly token?: string;
  /** In Home Assistant: the query that an MCP address needs to reach this engine. */
  mcpQuery?(): Promise<string>;
  /** In Home Assistant: the names of the entities, by ID. */
  entities?(): Promise<Record<string, string>>;
  /** Rejects with an `EngineError`. */
  call(command: string, args: Json): Promise<unknown>;
  /** Follows the state, reconnecting by itself, until the returned function is called. */
  subscribe(subscriber: Subscriber): () => void;
}

/** The code of a command that the present state does not allow. */
export const CONFLICT = -32000;

/** A refusal by the engine, or with the code `offline` a call that did not reach it. */
export class EngineError extends Error {
  constructor(
    message: string,
    readonly code: number | string,
    readonly details: Json = {},
  ) {
    super(forPeople(message));
  }

  static offline(): EngineError {
    return new EngineError("The engine is not connected.", "offline");
  }
}

/** Drops the prefixes that are meant for programs, and names an argument as its field does. */
function forPeople(message: string): string {
  return message
    .replace(/^(operation conflict|invalid parameter 'upload_id'): /, "")
    .replace(/^invalid parameter '(?:[^']*\.)?([a-z]\w*)[\d.]*'/, (_, key) => titleOf(key))
    .replace(
      /^missing required parameter: (?:.*\.)?(\w+)$/,
      (_, key) => `${titleOf(key)} is needed`,
    );
}
