/** The numbers of a layer that have a slider, or that a binding can drive. */

export interface Target {
  label: string;
  /** The useful part of its range, as it is shown. */
  min: number;
  max: number;
  unit: string;
  /** What the engine's value is multiplied by to be shown. */
  factor: number;
}

function percent(label: string, min: number, max: number): Target {
  return { label, min, max, unit: "%", factor: 100 };
}

export const TARGETS = {
  opacity: percent("Opacity", 0, 100),
  brightness: percent("Brightness", 0, 200),
  saturation: percent("Saturation", 0, 200),
  hue_shift: { label: "Hue", min: -180, max: 180, unit: "°", factor: 1 },
  contrast: percent("Contrast", -100, 100),
  tint_strength: percent("Tint strength", 0, 100),
  scale_x: percent("Width", 5, 400),
  scale_y: percent("Height", 5, 400),
  rotation: { label: "Turn", min: -180, max: 180, unit: "°", factor: 180 / Math.PI },
  playback_speed: percent("Playback speed", 0, 400),
} satisfies Record<string, Target>;
