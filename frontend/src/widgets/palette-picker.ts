import { mdiChevronDown } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import type { Palette } from "../engine/types";
import { gradient } from "./color";
import { define } from "./define";
import { Field } from "./field";
import { icon } from "./icon";

/** A palette by name. Its swatches unfold in place, so that the lights stay in view. */
@define("hc-palette-picker")
export class PalettePicker extends Field<string> {
  @property({ attribute: false }) palettes: Palette[] = [];
  @state() private isOpen = false;

  private async toggle(): Promise<void> {
    this.isOpen = !this.isOpen;
    await this.updateComplete;
    this.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  protected override render() {
    const chosen = this.palettes.find(({ name }) => name === this.shown);
    return html`
      ${this.renderLabel()}
      <button id="input" aria-expanded=${this.isOpen} ?disabled=${this.disabled} @click=${this.toggle}>
        <span class="truncate">${this.shown}</span>${swatch(chosen)}${icon(mdiChevronDown)}
      </button>
      ${this.isOpen ? html`<div class="grid">${this.palettes.map((each) => this.renderChoice(each))}</div>` : nothing}`;
  }

  private renderChoice(palette: Palette) {
    return html`
      <button class="quiet" aria-pressed=${palette.name === this.shown} @click=${() => this.enter(palette.name)}>
        ${swatch(palette)}<span class="truncate small">${palette.name}</span>
      </button>`;
  }

  static override styles = [
    Field.styles,
    css`
      #input { padding: 0 9px 0 12px; font-weight: 400; gap: 10px; }
      #input svg { color: var(--hc-muted); }
      #input[aria-expanded="true"] svg { rotate: 180deg; }
      .swatch { flex: 1 0 30%; height: 16px; border-radius: 8px; }
      .grid { --column: 84px; gap: 2px; max-height: 236px; overflow: auto; }
      .grid button { flex-direction: column; align-items: stretch; gap: 3px; padding: 7px 6px 4px; font-weight: 400; }
      .grid .swatch { flex: none; }
    `,
  ];
}

function swatch(palette: Palette | undefined) {
  return html`<span class="swatch" style="background: ${palette ? gradient(palette.colors) : "none"}"></span>`;
}
