import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { EngineElement } from "../engine/element";
import { palettes } from "../engine/library";
import type { Control, Effect, Named, TypedValues } from "../engine/types";
import { shared } from "../styles/shared";
import { toHex } from "./color";
import { define } from "./define";
import "./palette-picker";
import "./select";
import "./slider";
import "./switch";
import "./text-field";
import { titleOf } from "./text";

const HUES = "--hc-track: linear-gradient(90deg, red, #ff0, #0f0, #0ff, #00f, #f0f, red)";

/** The controls that an effect declares. `set` gets plain values, as `controls` takes them. */
@define("hc-controls")
export class Controls extends EngineElement {
  @property({ attribute: false }) effect?: Effect;
  /** Typed values by control ID, as replies give them. The rest show their defaults. */
  @property({ attribute: false }) values: TypedValues = {};
  @property({ attribute: false }) set?: (id: string, value: unknown) => unknown;
  /** Shows only the controls with these IDs. */
  @property({ attribute: false }) only?: string[];
  @property({ type: Boolean }) disabled = false;

  protected override render() {
    const controls = this.effect?.controls.filter(({ id }) => this.only?.includes(id) ?? true);
    return keyed(
      this.effect?.id,
      controls?.map((control) => this.renderControl(control)),
    );
  }

  private pictures() {
    const { assets = [] } = this.ask<{ assets: (Named & { kind: string })[] }>("list_assets") ?? {};
    const files = assets.filter(({ kind }) => kind !== "stream" && kind !== "camera");
    return files.map(({ id, name }) => ({ value: id, label: name }));
  }

  private renderControl(control: Control) {
    const { id, name, kind } = control;
    const { value } = this.values[id] ?? control.default;
    const title = control.tooltip ?? "";
    const set = (entry: unknown) => this.set?.(id, entry);
    const off = this.disabled;
    if (control.control_type === "asset") {
      const pictures = this.pictures();
      return html`<hc-select label=${name} title=${title} hint=${pictures.length ? "" : "Upload a picture under Media first."}
        .options=${[{ value: "", label: "None" }, ...pictures]} .value=${value} .set=${set} ?disabled=${off}></hc-select>`;
    }
    switch (kind) {
      case "number":
      case "hue":
      case "area": {
        const [min, max] = [control.min ?? 0, control.max ?? 100];
        return html`<hc-slider label=${name} title=${title} min=${min} max=${max} step=${control.step ?? (max - min) / 100}
          style=${kind === "hue" ? HUES : ""} .value=${value} .set=${set} ?disabled=${off}></hc-slider>`;
      }
      case "boolean":
        return html`<hc-switch label=${name} title=${title} .value=${value} .set=${set} ?disabled=${off}></hc-switch>`;
      case "color":
        return html`<hc-color label=${name} title=${title} .value=${toHex(value as number[])} .set=${set} ?disabled=${off}></hc-color>`;
      case "combobox":
        // The palettes of a page are its own.
        return id === "palette" && !this.effect?.tags.includes("page")
          ? html`<hc-palette-picker label=${name} .palettes=${palettes(this.engine) ?? []} .value=${value} .set=${set} ?disabled=${off}></hc-palette-picker>`
          : html`<hc-select label=${name} title=${title} .options=${control.options} .value=${value} .set=${set} ?disabled=${off}></hc-select>`;
      case "rect":
        return Object.entries(value as Record<string, number>).map(
          ([
            edge,
            share,
          ]) => html`<hc-slider label="${name}: ${titleOf(edge).toLowerCase()}" title=${title} .value=${share}
            .set=${(entry: number) => set({ ...(value as object), [edge]: entry })} ?disabled=${off}></hc-slider>`,
        );
      default:
        return html`<hc-text label=${name} hint=${title} .value=${value} .set=${set} ?disabled=${off}></hc-text>`;
    }
  }

  static override styles = [
    shared,
    css`:host { display: flex; flex-direction: column; gap: 10px; }`,
  ];
}
