import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { define } from "./define";
import { Field, textOf } from "./field";

/** Turns channels from 0 to `full` into #rrggbb. */
export function toHex(channels: readonly number[], full = 1): string {
  const bytes = channels.slice(0, 3).map((channel) => Math.round((channel / full) * 255));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Turns #rrggbb into channels from 0 to 1. */
export function toChannels(hex: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16) / 255);
}

export function gradient(colors: readonly string[]): string {
  return `linear-gradient(90deg in oklab, ${colors.join()})`;
}

/** A colour as #rrggbb. Without a label, give it a `title`. */
@define("hc-color")
export class ColorField extends Field<string> {
  /** Shows a wheel of hues in place of the colour, where none is in use. */
  @property({ type: Boolean, reflect: true }) wheel = false;

  protected override render() {
    return html`
      <div class="row">
        ${this.renderLabel()}
        <input id="input" type="color" aria-label=${this.label || this.title}
          .value=${live(this.shown ?? "#ffffff")} ?disabled=${this.disabled}
          @input=${(event: Event) => this.enter(textOf(event))} />
      </div>
      ${this.renderHint()}`;
  }

  static override styles = [
    Field.styles,
    css`
      label { flex: 1; }
      input { appearance: none; flex: none; width: 52px; height: 32px; padding: 0; border: 0; border-radius: 9px; background: none; cursor: pointer; }
      input::-webkit-color-swatch-wrapper { padding: 0; }
      input::-webkit-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
      :host([wheel]) input { width: 34px; height: 34px; border-radius: 50%; background: radial-gradient(#fff, #fff0 65%), conic-gradient(red, #ff0, #0f0, #0ff, #00f, #f0f, red); }
      :host([wheel]) input::-webkit-color-swatch { opacity: 0; }
      :host([wheel]) input::-moz-color-swatch { opacity: 0; }
      input::-moz-color-swatch { border: 1px solid var(--hc-line); border-radius: 9px; }
    `,
  ];
}
