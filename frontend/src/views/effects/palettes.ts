import { mdiPlus } from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { palettes } from "../../engine/library";
import type { Palette } from "../../engine/types";
import { shared } from "../../styles/shared";
import { gradient } from "../../widgets/color";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import "./palette-editor";

const NEW: Palette = { name: "", colors: ["#ff2d75", "#7a3cff", "#00c8ff"], built_in: true };

@define("hc-palettes")
export class Palettes extends EngineElement {
  @state() private editing?: Palette;

  private edit(palette: Palette | undefined): void {
    this.editing = palette;
  }

  protected override render() {
    const all = palettes(this.engine) ?? [];
    const card = (palette: Palette) => html`
      <button class="card" @click=${() => this.edit(palette)}>
        <span class="swatch" style="background: ${gradient(palette.colors)}"></span><span class="truncate">${palette.name}</span>
      </button>`;
    return html`
      <h3>Your own</h3>
      <div class="grid">
        ${all.filter(({ built_in }) => !built_in).map(card)}
        <button class="new" @click=${() => this.edit(NEW)}>${icon(mdiPlus)}New palette</button>
      </div>
      <h3>Built in: open one to start from it</h3>
      <div class="grid">${all.filter(({ built_in }) => built_in).map(card)}</div>
      ${this.editing ? html`<hc-palette-editor .palette=${this.editing} @close=${() => this.edit(undefined)}></hc-palette-editor>` : nothing}`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; gap: 10px; }
      .grid { --column: 160px; gap: 12px; margin-bottom: 14px; }
      button.card { flex-direction: column; align-items: stretch; padding: 8px; text-align: left; border-radius: 14px; }
      .swatch { height: 44px; border-radius: 8px; }
      .truncate { padding: 0 3px; font-size: 13px; }
      .new { min-height: 88px; color: var(--hc-accent); background: none; border: 1.5px dashed var(--hc-fill-strong); border-radius: 14px; }
    `,
  ];
}
