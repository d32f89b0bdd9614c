import type { EngineClient } from "./client";
import { effectById } from "./library";
import type { Effect, Named, TypedValues } from "./types";

export interface Status {
  effect: Named | null;
  scene: Named & {
    zones: { layers: { source: { effect_id?: string; controls?: TypedValues } }[] }[];
  };
  playlist: Named | null;
  hidden_devices: (Named & { reason: string })[];
  inputs: { screen: string };
}

export function status(engine: EngineClient): Status | undefined {
  return engine.query<Status>("get_status").value;
}

/** Returns the effect that all lights show, and the controls that were tuned. */
export function showing(engine: EngineClient): { effect?: Effect; values: TypedValues } {
  const now = status(engine);
  const sources = now?.scene.zones.flatMap(({ layers }) => layers.map(({ source }) => source));
  const source = sources?.find(({ effect_id }) => effect_id === now?.effect?.id);
  return { effect: effectById(engine, now?.effect?.id), values: source?.controls ?? {} };
}
