import { mdiChevronDown } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { define } from "./define";
import { Field, textOf } from "./field";
import { icon } from "./icon";

export type Option = string | { value: string; label: string };

/** One of some options. Without a label, give it a `title`. */
@define("hc-select")
export class Select extends Field<string> {
  @property({ attribute: false }) options: Option[] = [];
  @property() placeholder = "Choose…";

  protected override render() {
    const options = this.options.map((each) =>
      typeof each === "string" ? { value: each, label: each } : each,
    );
    const isChosen = options.some(({ value }) => value === this.shown);
    return html`
      ${this.renderLabel()}
      <div class="box">
        <select id="input" aria-label=${this.label || this.title} ?disabled=${this.disabled}
          @change=${(event: Event) => this.enter(textOf(event))}>
          ${isChosen ? nothing : html`<option disabled .selected=${live(true)}>${this.placeholder}</option>`}
          ${options.map(({ value, label }) => html`<option value=${value} .selected=${live(value === this.shown)}>${label}</option>`)}
        </select>
        ${icon(mdiChevronDown)}
      </div>
      ${this.renderHint()}`;
  }

  static override styles = [
    Field.styles,
    css`
      .box { position: relative; }
      .box select { appearance: none; padding-right: 34px; text-overflow: ellipsis; cursor: pointer; }
      svg { position: absolute; top: calc(50% - 10px); right: 9px; color: var(--hc-muted); pointer-events: none; }
    `,
  ];
}
