import { CONFLICT, type EngineError } from "../engine/connection";
import type { EngineElement } from "../engine/element";
import type { Json } from "../engine/types";
import { confirm, toast } from "./messages";

/** Runs a command that stores something under a name, and asks before it replaces a namesake. */
export async function saveNamed<T = Json>(
  from: EngineElement,
  command: string,
  args: Json & { name: string },
): Promise<T | undefined> {
  try {
    const reply = await from.engine.call<T>(command, args);
    toast(from, `Saved “${args.name}”.`);
    return reply;
  } catch (caught) {
    const error = caught as EngineError;
    if (error.code !== CONFLICT || args.overwrite || !error.message.includes("overwrite")) {
      toast(from, error);
      return undefined;
    }
  }
  const question = { heading: `Replace “${args.name}”?`, text: "That name is taken." };
  const replaces = await confirm(from, { ...question, action: "Replace", danger: true });
  return replaces ? saveNamed(from, command, { ...args, overwrite: true }) : undefined;
}
