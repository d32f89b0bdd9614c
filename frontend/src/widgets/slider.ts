import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { define } from "./define";
import { Field, textOf } from "./field";

/** A number that acts while it is dragged. */
@define("hc-slider")
export class Slider extends Field<number> {
  @property({ type: Number }) min = 0;
  @property({ type: Number }) max = 1;
  @property({ type: Number }) step = 0.01;
  /** Follows the number. Without one, 0 to 1 is shown in percent. */
  @property() unit = "";

  private reading(value: number): string {
    if (!this.unit && this.min === 0 && this.max === 1) return `${Math.round(value * 100)}%`;
    const maximumFractionDigits = Math.max(Math.ceil(-Math.log10(this.step)), 0) + 1;
    const rounded = Math.round(value / this.step) * this.step;
    return rounded.toLocaleString(undefined, { maximumFractionDigits }) + this.unit;
  }

  protected override render() {
    const value = this.shown ?? this.min;
    return html`
      <div class="row">${this.renderLabel()}<span class="reading small muted">${this.reading(value)}</span></div>
      <input id="input" type="range" min=${this.min} max=${this.max} step=${this.step}
        style="--share: ${(value - this.min) / (this.max - this.min)}"
        .value=${live(String(value))} ?disabled=${this.disabled}
        @input=${(event: Event) => this.enter(Number(textOf(event)))} />
      ${this.renderHint()}`;
  }

  static override styles = [
    Field.styles,
    css`
      :host { gap: 0; }
      .reading { margin-left: auto; font-variant-numeric: tabular-nums; white-space: nowrap; }
      input {
        --edge: calc(9px + (100% - 18px) * var(--share));
        --track: var(--hc-track, linear-gradient(90deg, var(--hc-accent) var(--edge), var(--hc-fill-strong) var(--edge)));
        appearance: none; width: 100%; height: 28px; margin: 0; background: none; cursor: pointer;
        border-radius: 14px; touch-action: pan-y;
      }
      input::-webkit-slider-runnable-track { height: 6px; border-radius: 3px; background: var(--track); }
      input::-moz-range-track { height: 6px; border-radius: 3px; background: var(--track); }
      input::-webkit-slider-thumb { appearance: none; width: 18px; height: 18px; margin-top: -6px; border-radius: 50%; background: #fff; box-shadow: 0 0 0 1px #0002, 0 1px 4px #0005; }
      input::-moz-range-thumb { width: 18px; height: 18px; border: 0; border-radius: 50%; background: #fff; box-shadow: 0 0 0 1px #0002, 0 1px 4px #0005; }
    `,
  ];
}
