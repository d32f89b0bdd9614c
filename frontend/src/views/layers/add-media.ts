import { mdiImageOutline, mdiMonitorScreenshot, mdiWeb } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { status } from "../../engine/showing";
import type { Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { promptText } from "../../widgets/messages";
import { caption } from "../../widgets/parts";
import "../media/asset-picture";
import { assets, describe } from "../media/assets";
import type { Send } from "./types";

const LONGEST_URL = 4096;

/** The button, and its dialog, that add a layer which is a picture. */
@define("hc-add-media")
export class AddMedia extends EngineElement {
  @property({ attribute: false }) add!: Send;
  @state() private isOpen = false;

  private choose(args: Json): void {
    this.isOpen = false;
    this.add(args);
  }

  private async addPage(): Promise<void> {
    this.isOpen = false;
    const field = { label: "Address", value: "https://", maxLength: LONGEST_URL };
    const url = await promptText(this, { heading: "Show a web page", action: "Add", field });
    if (url) this.add({ url }, "set_web_layer");
  }

  protected override render() {
    return html`
      <button @click=${() => (this.isOpen = true)}>${icon(mdiImageOutline)}Add media</button>
      ${this.isOpen ? this.renderDialog() : nothing}`;
  }

  private renderDialog() {
    const all = assets(this.engine);
    const isAdmin = this.engine.can("admin");
    const hasScreen = status(this.engine)?.inputs.screen === "enabled";
    const entries = all?.map(
      (asset) => html`
        <button class="entry quiet" @click=${() => this.choose({ asset: asset.id })}>
          <hc-asset-picture asset=${asset.id}></hc-asset-picture>${caption(asset.name, describe(asset))}
        </button>`,
    );
    return html`
      <hc-dialog heading="Add media" @close=${() => (this.isOpen = false)}>
        <div class="stack">${all?.length === 0 ? html`<p class="empty">There are no pictures or videos yet.</p>` : entries}</div>
        <button slot="actions" ?hidden=${!hasScreen} @click=${() => this.choose({ screen_region: {} })}>${icon(mdiMonitorScreenshot)}The screen</button>
        <button slot="actions" ?hidden=${!isAdmin} @click=${this.addPage}>${icon(mdiWeb)}A web page</button>
        <button slot="actions" ?hidden=${!isAdmin} @click=${() => navigate("media")}>Upload…</button>
      </hc-dialog>`;
  }

  static override styles = [
    panels,
    css`
      .stack { gap: 2px; margin: 0 -10px; }
      hc-asset-picture { flex: none; width: 72px; height: 45px; border-radius: 8px; }
    `,
  ];
}
