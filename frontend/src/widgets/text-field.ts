import { html } from "lit";
import { property } from "lit/decorators.js";
import { ifDefined } from "lit/directives/if-defined.js";
import { define } from "./define";
import { Field, textOf } from "./field";

/** A line of text. It is entered when the user leaves it, or with `eager` at each key. */
@define("hc-text")
export class TextField extends Field<string> {
  @property() type: "text" | "number" | "password" | "search" = "text";
  @property() placeholder = "";
  @property({ type: Boolean }) eager = false;
  @property({ type: Number }) min?: number;
  @property({ type: Number }) max?: number;

  protected override render() {
    const enter = (event: Event) => this.enter(textOf(event));
    return html`
      ${this.renderLabel()}
      <input id="input" type=${this.type} step="any" min=${ifDefined(this.min)} max=${ifDefined(this.max)}
        autocomplete="off" aria-label=${this.label || this.placeholder} placeholder=${this.placeholder}
        .value=${this.shown ?? ""} ?disabled=${this.disabled}
        @input=${this.eager ? enter : undefined} @change=${this.eager ? undefined : enter} />
      ${this.renderHint()}`;
  }
}
