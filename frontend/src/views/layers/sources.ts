/** What a layer can show. A new kind of source is one more entry of `SOURCES`. */
import { mdiFormatColorFill } from "@mdi/js";
import { html } from "lit";
import type { EngineClient } from "../../engine/client";
import { effectById } from "../../engine/library";
import { toHex } from "../../widgets/color";
import "../../widgets/controls";
import "../../widgets/effect-picker";
import { icon } from "../../widgets/icon";
import "../../widgets/thumbnail";
import { PICTURE_SOURCES } from "./picture-sources";
import type { Layer, SourceKind } from "./types";

export const SOURCES: Record<string, SourceKind> = {
  effect: {
    name: ({ effect_id = "" }, engine) => effectById(engine, effect_id)?.name ?? effect_id,
    picture: ({ effect_id = "", controls }) =>
      html`<hc-thumbnail class="emblem" effect=${effect_id} .palette=${controls?.palette?.value as string | undefined}></hc-thumbnail>`,
    adder: (add) =>
      html`<hc-effect-picker class="grow" placeholder="Add an effect" .set=${(effect: string) => add({ effect })}></hc-effect-picker>`,
    editor({ effect_id, controls, control_bindings = {} }, update, engine) {
      const effect = effectById(engine, effect_id);
      const unbound = effect?.controls.map(({ id }) => id).filter((id) => !control_bindings[id]);
      return html`
        <hc-effect-picker label="Effect" .value=${effect_id} .set=${(id: string) => id === effect_id || update({ effect: id })}></hc-effect-picker>
        <hc-controls .effect=${effect} .values=${controls} .only=${unbound}
          .set=${(id: string, value: unknown) => update({ controls: { [id]: value } })}></hc-controls>`;
    },
  },
  color_fill: {
    name: () => "Colour",
    picture: ({ rgba = [] }) =>
      html`<span class="emblem" style="background: ${toHex(rgba)}"></span>`,
    adder: (add) =>
      html`<button @click=${() => add({ color: "#ff8a3d", opacity: 0.5 })}>${icon(mdiFormatColorFill)}Add a colour</button>`,
    editor: ({ rgba = [] }, update) =>
      html`<hc-color label="Colour" .value=${toHex(rgba)} .set=${(color: string) => update({ color })}></hc-color>`,
  },
  ...PICTURE_SOURCES,
};

export function layerName({ name, source }: Layer, engine: EngineClient): string {
  return name ?? SOURCES[source.type]?.name(source, engine) ?? "Layer";
}
