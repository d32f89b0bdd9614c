import { css, html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { EngineElement } from "../../engine/element";
import { effects } from "../../engine/library";
import type { Effect } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { confirm } from "../../widgets/messages";
import { type Formula, STARTERS } from "./formula";
import "./formula-editor";
import type { Draft } from "./formula-editor";

const FIRST: Draft = { formula: STARTERS[0] as Formula, saved: STARTERS[0] as Formula };

/** Kept outside the element, so that a look at another view loses no work. */
let draft = FIRST;

@define("hc-formulas")
export class Formulas extends EngineElement {
  private openings = 0;

  private readonly keep = (next: Draft | undefined) => {
    draft = next ?? FIRST;
    this.requestUpdate();
  };

  private async open(formula: Formula | undefined, stored?: Effect): Promise<void> {
    const question = {
      heading: `Discard the changes to “${draft.formula.name}”?`,
      action: "Discard",
    };
    if (!formula) return;
    if (draft.formula !== draft.saved && !(await confirm(this, { ...question, danger: true })))
      return;
    this.openings++;
    this.keep({ formula, saved: formula, stored });
  }

  private async openStored(effect: Effect): Promise<void> {
    const reply = await this.act<{ formula: Formula }>("get_effect", { effect: effect.id });
    await this.open(reply?.formula, effect);
  }

  protected override render() {
    const own = effects(this.engine)?.filter(({ tags }) => tags.includes("formula")) ?? [];
    return html`
      <div class="row wrap">
        ${own.length ? html`<h3>Your own</h3>` : nothing}
        ${own.map((each) => html`<button class="chip" aria-pressed=${each.id === draft.stored?.id} @click=${() => this.openStored(each)}><span class="truncate">${each.name}</span></button>`)}
        <h3>Start from</h3>
        ${STARTERS.map((each) => html`<button class="chip" aria-pressed=${each === draft.saved} @click=${() => this.open(each)}>${each.name}</button>`)}
      </div>
      ${keyed(this.openings, html`<hc-formula-editor .draft=${draft} .set=${this.keep}></hc-formula-editor>`)}`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
      .row { gap: 6px; }
      h3 { margin-right: 4px; }
      button + h3 { margin-left: 14px; }
    `,
  ];
}
