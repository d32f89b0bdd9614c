/** The reply of `list_displays`. */
import type { Effect, Json, Named, TypedValue, TypedValues } from "../../engine/types";

export type Scope = "default" | "scene";

export interface Slot {
  effect_id: string;
  controls: TypedValues;
}

export interface Display extends Named, Record<Scope, Slot | null> {
  width: number;
  height: number;
  circular: boolean;
  live_scope: Scope | null;
  last_controls: Record<string, TypedValues>;
  problem: string | null;
}

export interface FaceControl extends Omit<Effect["controls"][number], "default" | "options"> {
  default_value: TypedValue;
  labels: string[];
}

export interface Face extends Omit<Effect, "controls"> {
  controls: FaceControl[];
}

export interface Listing {
  displays: Display[];
  faces: Face[];
}

/** Returns the values that a face still has controls for, as `controls` takes them. */
export function plainValues(face: Face, values: TypedValues = {}): Json {
  const kept = face.controls.filter(({ id }) => id in values);
  return Object.fromEntries(kept.map(({ id }) => [id, values[id]?.value]));
}

/** Returns a face as `hc-controls` knows an effect. */
export function asEffect(face: Face): Effect {
  const controls = face.controls.map((each) => ({
    ...each,
    default: each.default_value,
    options: each.labels,
  }));
  return { ...face, controls };
}
