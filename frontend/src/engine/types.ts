/** The shapes of the engine's replies that several views read. */

export type Json = Record<string, unknown>;
export type Role = "read" | "control" | "admin";

export interface Named {
  id: string;
  name: string;
}

export interface Light {
  on: boolean;
  brightness: number;
  rgb: [number, number, number];
  kelvin: number | null;
  effect: string | null;
}

export interface Device {
  name: string;
  driver: string;
  vendor: string;
  family: string;
  config: Json;
  settings: Json;
  hardware_id: string | null;
  firmware: string | null;
  led_count: number;
  rgbw: boolean;
  display: boolean;
  available: boolean;
  released: boolean;
  health: {
    state: "ok" | "connecting" | "contested" | "unreachable" | "released";
    problem: string | null;
    advice: string | null;
  };
  remedy: string | null;
  light: Light;
}

export interface Found {
  driver: string;
  family: string;
  name: string;
  hardware_id: string;
  config: Json;
  needs: string[];
  warning: string | null;
}

/** The reply of `get_lights`, which a subscription keeps current. */
export interface Lights {
  output: {
    light: Light;
    effects: string[];
    saved_looks: string[];
    controls: { speed: number | null; intensity: number | null; palette: string | null };
    palettes: string[];
    sensors: string[];
    media_problems: Record<string, string>;
    audio: {
      kind: string;
      name: string | null;
      state: "none" | "idle" | "listening" | "no_signal";
      delay_s: number;
    };
    activation: { scene_id: string; count: number };
  };
  devices: Record<string, Device>;
  zones: Record<string, { name: string; light: Light | null }>;
  found: Record<string, Found>;
  scenes: Record<string, { name: string }>;
}

/** Entries that replace those of `Lights`; null removes one. */
export type Changes = Record<string, Json>;

export interface TypedValue {
  kind: string;
  value: unknown;
}

export type TypedValues = Record<string, TypedValue>;

export interface Control extends Named {
  kind: string;
  min: number | null;
  max: number | null;
  step: number | null;
  tooltip: string | null;
  default: TypedValue;
  options: string[];
  control_type?: string;
}

export interface Effect extends Named {
  description: string;
  category: string;
  audio_reactive: boolean;
  tags: string[];
  controls: Control[];
  /** Why it cannot run on this engine. */
  unavailable?: string | null;
}

export interface Preset extends Named {
  effect_id: string;
  controls: TypedValues;
  built_in: boolean;
  favorite: boolean;
}

export interface Palette {
  name: string;
  colors: string[];
  built_in: boolean;
}

export interface JsonSchema {
  type?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  minimum?: number;
  maximum?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}
