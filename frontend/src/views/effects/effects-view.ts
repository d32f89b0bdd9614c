import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { navigate } from "../../shell/route";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import "./formulas";
import "./gallery";
import "./palettes";

const TABS = { "": "Gallery", palettes: "Palettes", formulas: "Formulas" };

@define("hc-effects-view")
export class EffectsView extends EngineElement {
  @property() path = "";

  protected override render() {
    const isAdmin = this.engine.can("admin");
    const tab = isAdmin && Object.hasOwn(TABS, this.path) ? this.path : "";
    const tabs = Object.entries(TABS).map(
      ([id, title]) =>
        html`<button class="quiet" aria-pressed=${id === tab} @click=${() => navigate(`effects/${id}`)}>${title}</button>`,
    );
    return html`
      <div class="page">
        <header class="row wrap"><h1>Effects</h1>${isAdmin ? html`<nav class="row" aria-label="Effects">${tabs}</nav>` : nothing}</header>
        ${tab === "" ? html`<hc-gallery></hc-gallery>` : nothing}
        ${tab === "palettes" ? html`<hc-palettes></hc-palettes>` : nothing}
        ${tab === "formulas" ? html`<hc-formulas></hc-formulas>` : nothing}
      </div>`;
  }

  static override styles = [
    shared,
    css`
      header { justify-content: space-between; }
      nav.row { gap: 2px; padding: 3px; border-radius: 12px; background: var(--hc-fill); }
      nav button { min-height: 32px; padding: 0 11px; border-radius: 9px; font-size: 13px; }
    `,
  ];
}
