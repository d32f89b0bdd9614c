import { html } from "lit";
import type { EngineClient } from "../../engine/client";
import { effectById, presets } from "../../engine/library";
import type { Named } from "../../engine/types";
import "../../widgets/thumbnail";

export interface SceneLook extends Named {
  description: string | null;
  active: boolean;
  effects: string[];
  colors: string[];
}

export interface Entry {
  scene?: Named;
  effect_id?: string;
  preset_id?: string | null;
}

export interface Playlist extends Named {
  entries: Entry[];
  seconds: number;
  beats: number | null;
  shuffle: boolean;
  transition_s: number;
  playing: boolean;
  position?: number;
}

export function sceneLooks(engine: EngineClient): SceneLook[] | undefined {
  return engine.query<{ scenes: SceneLook[] }>("list_scene_looks", {}, "scenes").value?.scenes;
}

export function entryName({ scene, effect_id, preset_id }: Entry, engine: EngineClient): string {
  const preset = presets(engine)?.find(({ id }) => id === preset_id);
  return (scene ?? preset ?? effectById(engine, effect_id))?.name ?? `${effect_id}`;
}

/** A scene's colours, as lamps that glow in the dark. */
export function glow(colors: string[], className: string) {
  const lamps = colors.map((color, place) => {
    const x = (100 * (place + 0.5)) / colors.length;
    const width = 25 + 70 / colors.length;
    return `radial-gradient(${width}% 115% at ${x}% ${place % 2 ? 15 : 90}%, ${color}, transparent)`;
  });
  return html`<span class=${className} style="background: ${[...lamps, "var(--hc-night)"].join()}"></span>`;
}

/** A small square for a scene, or else for an effect or a preset. */
export function lookPicture(effect = "", scene?: Partial<SceneLook>) {
  if (scene?.colors || !effect) return glow(scene?.colors ?? [], "emblem");
  return html`<hc-thumbnail class="emblem" effect=${effect}></hc-thumbnail>`;
}
