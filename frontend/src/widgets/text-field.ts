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
  /** Entries to offer, each with a few words about it. */
  @property({ attribute: false }) suggestions: Record<string, string> = {};

  protected override render() {
    const enter = (event: Event) => this.enter(textOf(event));
    const offers = Object.entries(this.suggestions);
    return html`
      ${this.renderLabel()}
      <input id="input" list=${ifDefined(offers.length ? "suggestions" : undefined)} type=${this.type} step="any" min=${ifDefined(this.min)} max=${ifDefined(this.max)}
        autocomplete="off" aria-label=${this.label || this.placeholder} placeholder=${this.placeholder}
        .value=${this.shown ?? ""} ?disabled=${this.disabled}
        @input=${this.eager ? enter : undefined} @change=${this.eager ? undefined : enter} />
      <datalist id="suggestions">${offers.map(([value, about]) => html`<option value=${value}>${about}</option>`)}</datalist>
      ${this.renderHint()}`;
  }
}
