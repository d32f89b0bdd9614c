import { css, html } from "lit";
import { live } from "lit/directives/live.js";
import { define } from "./define";
import { Field } from "./field";

/** On or off. Without a label, give it a `title`. */
@define("hc-switch")
export class Switch extends Field<boolean> {
  protected override render() {
    return html`
      <div class="row">
        ${this.renderLabel()}
        <input id="input" type="checkbox" role="switch" aria-label=${this.label || this.title}
          .checked=${live(Boolean(this.shown))} ?disabled=${this.disabled}
          @change=${() => this.enter(!this.shown)} />
      </div>
      ${this.renderHint()}`;
  }

  static override styles = [
    Field.styles,
    css`
      :host { gap: 0; }
      .row { min-height: 32px; }
      label { flex: 1; }
      input {
        appearance: none; flex: none; width: 42px; height: 24px; margin: 0; padding: 3px;
        border-radius: 12px; background: color-mix(in srgb, var(--hc-text) 22%, transparent);
        cursor: pointer; transition: background-color 0.15s;
      }
      input::before { content: ""; display: block; width: 18px; height: 18px; border-radius: 50%; background: #fff; box-shadow: 0 1px 3px #0005; transition: translate 0.15s; }
      input:checked { background: var(--hc-accent); }
      input:checked::before { translate: 18px; }
    `,
  ];
}
