import { css, html } from "lit";
import { state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { define } from "../../widgets/define";
import { EngineHost } from "../host";
import { assertConfig, type CardConfig, configForm } from "./config";

/** The height in which a masonry view counts. */
const UNIT_PX = 50;
const USUAL_UNITS = 10;

/** The dashboard card. */
@define("hypercolor-card")
export class Card extends EngineHost {
  @state() private config: CardConfig = {};

  static getStubConfig(): CardConfig {
    return {};
  }

  static getConfigForm() {
    return configForm;
  }

  setConfig(config: CardConfig): void {
    assertConfig(config);
    this.config = config;
  }

  getCardSize(): number {
    if (this.isReady && this.offsetHeight) return Math.ceil(this.offsetHeight / UNIT_PX);
    return this.config.show_preview === false ? USUAL_UNITS / 2 : USUAL_UNITS;
  }

  getGridOptions() {
    return { columns: 12, rows: "auto", min_columns: 6, min_rows: 2 };
  }

  protected override get entryId(): string | undefined {
    return this.config.config_entry_id || undefined;
  }

  protected override loadContent(): Promise<unknown> {
    return import("./content");
  }

  protected override render() {
    const { engine, config } = this;
    return html`
      <ha-card>
        ${
          this.isReady
            ? keyed(
                engine,
                html`<hc-surface .engine=${engine}><hc-card-content .config=${config}></hc-card-content></hc-surface>`,
              )
            : html`<p role="status"><b>${config.name || "Hypercolor"}</b>${this.problem ?? "Connecting…"}</p>`
        }
      </ha-card>`;
  }

  static override styles = css`
    :host, ha-card, hc-surface { display: block; height: 100%; }
    ha-card { overflow: hidden; }
    p { margin: 0; padding: 12px 16px; color: var(--secondary-text-color); overflow-wrap: anywhere; }
    b { display: block; font-weight: var(--ha-font-weight-medium, 500); color: var(--primary-text-color); }
  `;
}

// Home Assistant's card picker lists these.
const page = window as { customCards?: object[] };
page.customCards ??= [];
page.customCards.push({
  type: "hypercolor-card",
  name: "Hypercolor",
  description: "A live picture of the room, with favourite effects, scenes and sliders.",
  preview: true,
});
