/** The reply of `import_layout`, and the choices that go into it. */
import type { Named } from "../../engine/types";
import type { Tone } from "../../widgets/parts";

export type Action = "problem" | "add" | "replace" | "keep" | "same" | "skip";

export interface Item {
  kind: string;
  name: string;
  action: Action;
  detail: string;
  colors?: string[];
}

export interface Drawing {
  width: number;
  height: number;
  points: [number, number][];
}

export interface Shape extends Item {
  led_count: number;
  device: Named | null;
  same_count: Named[];
  first?: number;
  needs?: string;
  notes: string[];
  drawing: Drawing;
}

export interface Options {
  width?: number | null;
  serpentine?: boolean;
  view?: string;
  y_down?: boolean;
  overwrite?: boolean;
  take_over?: boolean;
  accept_risk?: boolean;
}

export interface Preview {
  label: string;
  applied: boolean;
  can_apply: boolean;
  summary: string;
  items: Item[];
  notes: string[];
  options: Options;
}

/** Where a shape goes. Without a device, it becomes a virtual one. */
export interface Binding {
  device?: string;
  first?: number;
  fit?: string;
  mapped_by_device?: boolean;
}

export const ACTIONS: Record<Action, { label: string; tone: Tone }> = {
  problem: { label: "Needs a choice", tone: "warning" },
  add: { label: "Carries over", tone: "success" },
  replace: { label: "Replaces yours", tone: "warning" },
  keep: { label: "Yours is kept", tone: "muted" },
  same: { label: "Already here", tone: "muted" },
  skip: { label: "Does not carry over", tone: "muted" },
};

export function isShape(item: Item): item is Shape {
  return "drawing" in item;
}
