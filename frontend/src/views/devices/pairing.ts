import { css, html, LitElement } from "lit";
import { property, state } from "lit/decorators.js";
import type { EngineError } from "../../engine/connection";
import { sleep } from "../../engine/timing";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";

const PATIENCE_S = 60;

/** Counts down while it repeats `attempt`, until the device's button has been pressed. */
@define("hc-pairing")
export class Pairing extends LitElement {
  @property() instructions = "";
  @property({ attribute: false }) attempt!: () => Promise<unknown>;
  /** Gets any refusal other than "not paired yet". */
  @property({ attribute: false }) failed!: (error: EngineError) => void;
  @state() private leftS = PATIENCE_S;

  protected override firstUpdated(): void {
    void this.pair();
  }

  private async pair(): Promise<void> {
    const endsAt = Date.now() + PATIENCE_S * 1000;
    const count = () => {
      this.leftS = Math.max(Math.ceil((endsAt - Date.now()) / 1000), 0);
    };
    const timer = setInterval(count, 250);
    for (count(); this.isConnected && this.leftS; await sleep(1000)) {
      try {
        await this.attempt();
        break;
      } catch (error) {
        if ((error as EngineError).details.kind === "pairing") continue;
        this.failed(error as EngineError);
        break;
      }
    }
    clearInterval(timer);
  }

  protected override render() {
    return html`
      <div class="empty">
        <div class="ring" role="timer" style="--left: ${this.leftS / PATIENCE_S}turn">${this.leftS}</div>
        <h2>${this.instructions}</h2>
        ${
          this.leftS
            ? html`<p>Pairing finishes by itself.</p>`
            : html`<p>The time is up.</p><button class="primary" @click=${this.pair}>Try again</button>`
        }
      </div>`;
  }

  static override styles = [
    shared,
    css`
      .empty { padding: 16px 0; }
      .ring {
        display: grid; place-items: center; width: 96px; height: 96px; border-radius: 50%;
        font-size: 28px; font-weight: 600; font-variant-numeric: tabular-nums; color: var(--hc-text);
        background: radial-gradient(closest-side, var(--hc-card) 85%, transparent 87%),
          conic-gradient(var(--hc-accent) var(--left), var(--hc-fill-strong) 0);
      }
    `,
  ];
}
