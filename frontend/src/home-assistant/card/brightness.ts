import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import { define } from "../../widgets/define";
import { Field, textOf } from "../../widgets/field";

/** A level in percent, shaped as the slider of Home Assistant's tile card. */
@define("hc-card-brightness")
export class Brightness extends Field<number> {
  protected override render() {
    const value = Math.round(this.shown ?? 0);
    return html`
      <input id="input" type="range" min="0" max="100" aria-label="Brightness" title="${value}%"
        style="--share: ${value / 100}" .value=${live(String(value))} ?disabled=${this.disabled}
        @input=${(event: Event) => this.enter(Number(textOf(event)))} />`;
  }

  static override styles = [
    Field.styles,
    css`
      input {
        --edge: calc(20px + (100% - 20px) * var(--share));
        appearance: none; height: 42px; margin: 0; border-radius: 12px; cursor: pointer; touch-action: pan-y;
        background: linear-gradient(90deg, var(--tint) var(--edge), color-mix(in srgb, var(--tint) 20%, transparent) var(--edge));
      }
      input::-webkit-slider-thumb { appearance: none; width: 20px; height: 21px; background: linear-gradient(#fff, #fff) center / 4px 100% no-repeat; }
      input::-moz-range-thumb { width: 20px; height: 21px; border: 0; border-radius: 0; background: linear-gradient(#fff, #fff) center / 4px 100% no-repeat; }
    `,
  ];
}
