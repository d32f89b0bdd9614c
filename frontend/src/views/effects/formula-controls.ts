import { mdiClose, mdiPlus } from "@mdi/js";
import { css, html, LitElement, nothing } from "lit";
import { property } from "lit/decorators.js";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import "../../widgets/text-field";
import type { Mistake } from "./code";
import type { FormulaControl } from "./formula";

const NUMBERS = { default: "Starts at", min: "From", max: "To" } as const;

/** The sliders and colours that a formula offers. */
@define("hc-formula-controls")
export class FormulaControls extends LitElement {
  @property({ attribute: false }) value: FormulaControl[] = [];
  @property({ attribute: false }) mistake?: Mistake;
  @property({ attribute: false }) set?: (controls: FormulaControl[]) => unknown;

  private add(stem: string, rest: Partial<FormulaControl>): void {
    let id = stem;
    for (let number = 2; this.value.some((each) => each.id === id); number++) id = stem + number;
    this.set?.([...this.value, { id, ...rest }]);
  }

  protected override render() {
    return html`
      ${this.value.map((control, index) => this.renderControl(control, index))}
      <div class="row">
        <button class="chip" @click=${() => this.add("amount", { default: 0.5, min: 0, max: 1 })}>${icon(mdiPlus)}Slider</button>
        <button class="chip" @click=${() => this.add("tint", { color: "#ff8800" })}>${icon(mdiPlus)}Colour</button>
      </div>`;
  }

  private renderControl(control: FormulaControl, index: number) {
    const change = (part: Partial<FormulaControl>) =>
      this.set?.(this.value.with(index, { ...control, ...part }));
    const numbers = Object.entries(NUMBERS).map(
      ([
        key,
        label,
      ]) => html`<hc-text class="grow" type="number" label=${label} .value=${`${control[key as "min"] ?? ""}`}
        .set=${(text: string) => change({ [key]: text ? Number(text) : undefined })}></hc-text>`,
    );
    return html`
      <div class="control row">
        <hc-text class="id" label="Control" eager .value=${control.id} .set=${(id: string) => change({ id })}></hc-text>
        ${control.color == null ? numbers : html`<hc-text class="grow" label="Starts as" .value=${control.color} .set=${(color: string) => change({ color })}></hc-text>`}
        ${iconButton(mdiClose, "Remove this control", () => this.set?.(this.value.toSpliced(index, 1)))}
      </div>
      ${this.mistake?.line === index ? html`<p class="small error" role="alert">${this.mistake.message}</p>` : nothing}`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 8px; }
      .control { align-items: end; gap: 6px; }
      .id { flex: 1.4; }
      .chip { padding-left: 8px; gap: 4px; }
    `,
  ];
}
