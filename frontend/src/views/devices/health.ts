import type { Device, Named } from "../../engine/types";
import type { Tone } from "../../widgets/parts";
import { capitalized, duration } from "../../widgets/text";

/** What `get_devices` and `list_holders` add to the subscribed state. */
export interface Facts {
  last_seen_s?: number | null;
  warnings?: string[];
  holder?: string | null;
}

export interface FactsReply {
  devices: (Named & Facts)[];
}

export interface Health {
  tone: Tone;
  summary: string;
  /** What is wrong, and what to do. */
  notes: string[];
}

export const FACTS_MS = 5000;

export function factsById(...replies: (FactsReply | undefined)[]): Record<string, Facts> {
  const facts: Record<string, Facts> = {};
  for (const each of replies.flatMap((reply) => reply?.devices ?? [])) {
    facts[each.id] = { ...facts[each.id], ...each };
  }
  return facts;
}

export function healthOf({ health, light, remedy }: Device, facts: Facts = {}): Health {
  const texts = new Set([health.problem, health.advice, ...(facts.warnings ?? [])]);
  const notes = [...texts].filter((text) => text !== null).map((text) => `${capitalized(text)}.`);
  switch (health.state) {
    case "released":
      return {
        tone: "muted",
        summary: facts.holder ? `Released to ${facts.holder}` : "Released",
        notes: ["Hypercolor sends it nothing until you take it back."],
      };
    case "connecting":
      return { tone: "muted", summary: "Connecting…", notes };
    case "contested":
      return { tone: "warning", summary: "Showing something else", notes };
    case "unreachable": {
      const seenS = facts.last_seen_s;
      const seen = typeof seenS === "number" ? `, last seen ${duration(seenS)} ago` : "";
      const summary = remedy === "pair" ? "Needs pairing" : `Not reachable${seen}`;
      return { tone: "error", summary, notes };
    }
    default:
      if (notes.length) return { tone: "warning", summary: "Connected, with a warning", notes };
      return light.on
        ? { tone: "success", summary: "Connected", notes }
        : { tone: "muted", summary: "Off", notes };
  }
}
