import { css, html, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { define } from "../widgets/define";
import { EngineHost } from "./host";

const CHOICE_KEY = "hypercolor-engine";

interface Listing {
  config_entry_id: string;
  title: string;
}

/** The Studio in Home Assistant's sidebar. */
@define("hypercolor-panel")
export class Panel extends EngineHost {
  @property({ type: Boolean }) narrow = false;
  @state() private engines: Listing[] = [];
  @state() private choice = localStorage.getItem(CHOICE_KEY);
  private listedFor = "";

  protected override get entryId(): string | undefined {
    const chosen = this.engines.find((each) => each.config_entry_id === this.choice);
    return (chosen ?? this.engines[0])?.config_entry_id;
  }

  protected override loadContent(): Promise<unknown> {
    return import("../shell/studio");
  }

  protected override updated(_changed: PropertyValues): void {
    const situation = `${this.engine?.online} ${this.problem}`;
    if (!this.hass || situation === this.listedFor) return;
    this.listedFor = situation;
    this.hass.connection
      .sendMessagePromise<{ engines: Listing[] }>({ type: "hypercolor/engines" })
      .then(
        ({ engines }) => (this.engines = engines),
        () => "It is asked again when the connection returns.",
      );
  }

  private choose(event: Event): void {
    this.choice = (event.target as HTMLSelectElement).value;
    localStorage.setItem(CHOICE_KEY, this.choice);
  }

  protected override render() {
    const needsMenu = this.narrow || this.hass?.dockedSidebar === "always_hidden";
    const hasChoice = this.engines.length > 1;
    return html`
      ${
        hasChoice || (needsMenu && !this.hass?.kioskMode)
          ? html`
            <header>
              <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
              ${hasChoice ? this.renderChoice() : html`<span>Hypercolor</span>`}
            </header>`
          : nothing
      }
      ${
        this.isReady && this.engines.length
          ? keyed(this.engine, html`<hc-studio .engine=${this.engine}></hc-studio>`)
          : html`<p role="status">${this.problem ?? "Connecting to the engine…"}</p>`
      }`;
  }

  private renderChoice() {
    return html`
      <select aria-label="Engine" @change=${this.choose}>
        ${this.engines.map(({ config_entry_id: id, title }) => html`<option value=${id} .selected=${id === this.entryId}>${title}</option>`)}
      </select>`;
  }

  static override styles = css`
    :host {
      display: flex; flex-direction: column; box-sizing: border-box; height: 100dvh;
      padding: var(--safe-area-inset-top, 0) var(--safe-area-content-inset-right, 0) 0 var(--safe-area-content-inset-left, 0);
      background: var(--primary-background-color);
    }
    header {
      display: flex; align-items: center; flex: none; box-sizing: border-box;
      height: var(--header-height, 56px); padding: 0 12px; font-size: var(--ha-font-size-xl, 20px);
      color: var(--app-header-text-color); background: var(--app-header-background-color);
      border-bottom: var(--app-header-border-bottom, none);
    }
    span, select { margin-inline-start: 8px; }
    select { min-width: 0; padding: 6px 4px; font: inherit; color: inherit; background: none; border: 0; cursor: pointer; field-sizing: content; }
    option { color: var(--primary-text-color); background: var(--card-background-color); }
    hc-studio { flex: 1; min-height: 0; }
    p { max-width: 480px; margin: auto; padding: 24px; text-align: center; color: var(--secondary-text-color); }
  `;
}
