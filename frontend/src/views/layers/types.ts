import type { EngineClient } from "../../engine/client";
import type { Json, Named, TypedValues } from "../../engine/types";

export interface Signal {
  kind: "audio_band" | "time" | "sensor" | "constant";
  band?: string;
  wave?: string;
  rate_hz?: number;
  name?: string;
  value?: number;
}

export interface Range {
  source_min: number;
  source_max: number;
  target_min: number;
  target_max: number;
}

export interface Binding {
  target: string;
  source: Signal;
  map: Range;
}

export interface ControlBinding extends Json {
  sensor: string;
  sensor_min: number;
  sensor_max: number;
  target_min: number;
  target_max: number;
}

export interface Layer {
  id: string;
  name?: string;
  source: Json & {
    type: string;
    effect_id?: string;
    controls?: TypedValues;
    control_bindings?: Record<string, ControlBinding>;
    rgba?: number[];
  };
  blend: string;
  opacity: number;
  enabled: boolean;
  transform: { anchor: { x: number; y: number }; scale: number[]; rotation: number; fit: string };
  adjust: Json & { tint: number[] };
  bindings?: Binding[];
}

export interface Member {
  device_id: string;
  name: string;
  segment: string | null;
  first?: number;
  last?: number;
}

export interface Zone extends Named {
  role: "primary" | "custom" | "display";
  enabled: boolean;
  brightness: number;
  members: Member[];
  layers: Layer[];
}

/** The reply of `get_scene`. */
export interface Scene extends Named {
  is_default: boolean;
  description: string | null;
  layout_id: string | null;
  activation_brightness: number | null;
  unassigned_behavior: string | { fallback: string };
  transition: { duration_ms: number; easing: unknown };
  zones: Zone[];
}

/** Runs a command on the showing look, never on a saved scene. Undefined means that it failed. */
export type Edit = (command: string, args?: Json) => Promise<Json | undefined>;

type Source = Layer["source"];
/** Takes arguments of `add_layer` or `update_layer`, or of the command that is named. */
export type Send = (args: Json, command?: string) => unknown;

export interface SourceKind {
  name(source: Source, engine: EngineClient): string;
  /** A 40 px square for the stack. */
  picture(source: Source): unknown;
  /** The button that adds such a layer. */
  adder(add: Send): unknown;
  editor(source: Source, update: Send, engine: EngineClient): unknown;
}
