import { mdiFileImportOutline, mdiPlus, mdiSofaOutline } from "@mdi/js";
import { css, html } from "lit";
import { EngineElement } from "../../engine/element";
import { navigate } from "../../shell/route";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { counted } from "../../widgets/text";
import "../../widgets/thumbnail";

/** What stands in the room's place until there is a device. */
@define("hc-welcome")
export class Welcome extends EngineElement {
  protected override render() {
    return html`
      <div class="leds"><hc-thumbnail effect="plasma"></hc-thumbnail></div>
      <h1>No lights yet</h1>
      ${this.engine.can("admin") ? this.renderWays() : html`<p class="muted">An administrator can add them.</p>`}`;
  }

  private renderWays() {
    const found = Object.keys(this.lights.found).length;
    return html`
      <p class="muted">${found ? `${counted(found, "device")} found, ready to add.` : "Add a strip, a bulb or a keyboard, or look around first with virtual ones."}</p>
      <div class="row wrap">
        <button class="primary" @click=${() => navigate("devices")}>${icon(mdiPlus)}Add a device</button>
        <button @click=${() => this.act("add_demo_room")}>${icon(mdiSofaOutline)}Try the demo room</button>
        <button @click=${() => navigate("import")}>${icon(mdiFileImportOutline)}Import a set-up</button>
      </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; align-items: center; gap: 12px; padding: 12vh 20px 40px; text-align: center; }
      .leds { margin-bottom: 16px; padding: 16px; border-radius: 24px; background: var(--hc-night); }
      hc-thumbnail { width: 288px; mask: radial-gradient(circle, #000 5px, transparent 6px) 0 0 / 16px 16px; }
      .row { justify-content: center; margin-top: 10px; }
    `,
  ];
}
