import { mdiDeleteOutline, mdiPencilOutline } from "@mdi/js";
import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import type { Json } from "../../engine/types";
import { panels } from "../../styles/panels";
import { toChannels, toHex } from "../../widgets/color";
import { define } from "../../widgets/define";
import { iconButton } from "../../widgets/icon";
import { confirm, promptRename } from "../../widgets/messages";
import { optionsOf } from "../../widgets/parts";
import "./bindings";
import { layerName, SOURCES } from "./sources";
import { TARGETS } from "./targets";
import type { Edit, Layer } from "./types";

export const BLENDS: Record<string, string> = {
  alpha: "Normal",
  replace: "Replace",
  add: "Add",
  screen: "Screen",
  multiply: "Multiply",
  overlay: "Overlay",
  soft_light: "Soft light",
  color_dodge: "Colour dodge",
  difference: "Difference",
  tint: "Tint",
  luma_reveal: "Reveal where bright",
};
const FITS = ["cover", "contain", "stretch", "tile", "mirror"];
const ADJUSTS = ["brightness", "saturation", "hue_shift", "contrast", "tint_strength"] as const;
const UNMOVED = { anchor: { x: 0.5, y: 0.5 }, scale: [1, 1], rotation: 0, fit: "cover" };
const UNADJUSTED = { brightness: 1, saturation: 1, hue_shift: 0, contrast: 0, tint_strength: 0 };

/** One layer's source, mix, place, colours and bindings. */
@define("hc-layer-editor")
export class LayerEditor extends EngineElement {
  @property({ attribute: false }) layer!: Layer;
  @property({ attribute: false }) edit!: Edit;

  private change = (changes: Json, command = "update_layer") => this.edit(command, changes);

  private async rename(value: string): Promise<void> {
    const { edit } = this;
    const name = await promptRename(this, "layer", value);
    if (name) await edit("update_layer", { name });
  }

  private async discard(name: string): Promise<void> {
    const { edit } = this;
    const question = { heading: `Remove the layer “${name}”?`, action: "Remove", danger: true };
    if (await confirm(this, question)) await edit("remove_layer");
  }

  private slider(key: keyof typeof TARGETS, value: unknown, set: (value: number) => unknown) {
    const { label, min, max, unit, factor } = TARGETS[key];
    const isBound = this.layer.bindings?.some(({ target }) => target === key) ?? false;
    return html`<hc-slider label=${isBound ? `${label} (bound)` : label} min=${min} max=${max} step="1" unit=${unit} ?disabled=${isBound}
      .value=${Math.round(Number(value) * factor)} .set=${(shown: number) => set(shown / factor)}></hc-slider>`;
  }

  protected override render() {
    const { source, blend, opacity } = this.layer;
    const name = layerName(this.layer, this.engine);
    return html`
      <section class="card list">
        <div class="stack">
          <div class="row">
            <h2 class="grow truncate">${name}</h2>
            ${iconButton(mdiPencilOutline, "Rename layer", () => this.rename(name))}
            ${iconButton(mdiDeleteOutline, "Remove layer", () => this.discard(name))}
          </div>
          <div class="pair">
            <hc-select label="Blend" .options=${optionsOf(BLENDS)} .value=${blend} .set=${(to: string) => this.change({ blend: to })}></hc-select>
            ${this.slider("opacity", opacity, (to) => this.change({ opacity: to }))}
          </div>
        </div>
        <div class="stack">${SOURCES[source.type]?.editor(source, this.change, this.engine)}</div>
        <details><summary>Transform</summary>${this.renderTransform()}</details>
        <details><summary>Adjust</summary>${this.renderAdjust()}</details>
        <hc-bindings .layer=${this.layer} .edit=${this.edit}></hc-bindings>
      </section>`;
  }

  private renderTransform() {
    const { anchor, scale, rotation, fit } = this.layer.transform;
    const move = (transform: Json) => this.change({ transform });
    return html`
      <div class="stack">
        <div class="pair">
          <hc-slider label="Across" .value=${anchor.x} .set=${(x: number) => move({ anchor: { ...anchor, x } })}></hc-slider>
          <hc-slider label="Down" .value=${anchor.y} .set=${(y: number) => move({ anchor: { ...anchor, y } })}></hc-slider>
          ${this.slider("scale_x", scale[0], (to) => move({ scale: scale.with(0, to) }))}
          ${this.slider("scale_y", scale[1], (to) => move({ scale: scale.with(1, to) }))}
          ${this.slider("rotation", rotation, (to) => move({ rotation: to }))}
          <hc-select label="Fit" .options=${optionsOf(FITS)} .value=${fit} .set=${(to: string) => move({ fit: to })}></hc-select>
        </div>
        <button aria-label="Reset transform" @click=${() => move(UNMOVED)}>Reset</button>
      </div>`;
  }

  private renderAdjust() {
    const { adjust } = this.layer;
    const set = (changes: Json) => this.change({ adjust: changes });
    return html`
      <div class="stack">
        <div class="pair">
          ${ADJUSTS.map((key) => this.slider(key, adjust[key], (to) => set({ [key]: to })))}
          <hc-color label="Tint" .value=${toHex(adjust.tint)} .set=${(hex: string) => set({ tint: [...toChannels(hex), 1] })}></hc-color>
        </div>
        <button aria-label="Reset adjustments" @click=${() => set(UNADJUSTED)}>Reset</button>
      </div>`;
  }

  static override styles = [
    panels,
    css`
      .list > .stack { padding-block: 16px; }
      .list > .stack:first-child { padding-top: 0; }
      .pair { grid-template-columns: 1fr 1fr; }
      .pair hc-select + hc-slider { gap: 9px; }
      details button { align-self: flex-end; }
    `,
  ];
}
