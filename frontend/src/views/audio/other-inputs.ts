import { html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import type { Json, Named } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { confirm } from "../../widgets/messages";
import { notice, numberField } from "../../widgets/parts";

interface Reply {
  /** The arguments that keep each as it is, by command. */
  settings: Record<string, Json>;
  problems: Record<string, string>;
}

type Setter = (key: string) => (value: unknown) => unknown;

/** The flash limit, screen and keyboard capture, and the DDP receiver. */
@define("hc-other-inputs")
export class OtherInputs extends EngineElement {
  private async limitFlashes(enabled: boolean): Promise<void> {
    const heading = "Turn the flash limit off?";
    const text = "Fast flashes can cause seizures in people with photosensitive epilepsy.";
    if (enabled || (await confirm(this, { heading, text, action: "Turn off", danger: true }))) {
      await this.act("set_flash_limit", { enabled });
    }
  }

  protected override render() {
    const reply = this.ask<Reply>("get_input_settings");
    if (!reply) return nothing;
    const input = (
      command: string,
      label: string,
      hint: string,
      fields: (now: Json, set: Setter) => unknown,
    ) => {
      const now = reply.settings[command] ?? {};
      const set: Setter = (key) => (value) =>
        this.act(command, { ...now, [key]: value === "" ? undefined : value });
      return html`
        <div class="stack">
          <hc-switch label=${label} hint=${hint} .value=${now.enabled} .set=${set("enabled")}></hc-switch>
          ${now.enabled ? [notice(reply.problems[command]), fields(now, set)] : nothing}
        </div>`;
    };
    return html`
      <div class="stack" style="gap: var(--hc-gap)">
        <section class="card">
          <hc-switch label="Flash limit" hint="Softens anything over three large flashes a second."
            .value=${reply.settings.set_flash_limit?.enabled} .set=${(on: boolean) => this.limitFlashes(on)}></hc-switch>
        </section>
        <section class="card stack">
          <h2>Other inputs</h2>
          <div class="list">
            ${input("set_screen_capture", "Screen capture", "Lets effects show the screen of the engine's machine, only while they light LEDs.", (now, set) => this.renderScreen(now, set))}
            ${input("set_input_capture", "Keyboard and mouse", "Presses on the engine's machine set off interactive effects.", renderPresses)}
            ${input("set_ddp_receiver", "DDP receiver", "Lets another program paint these lights through the DDP Input effect. Its port has no password.", renderReceiver)}
          </div>
        </section>
      </div>`;
  }

  private renderScreen(now: Json, set: Setter) {
    const monitors = this.ask<{ monitors: Named[] }>("list_monitors", {}, 10_000)?.monitors ?? [];
    return html`
      <hc-select label="Monitor" .value=${now.monitor ?? ""} .set=${set("monitor")} placeholder=${`${now.monitor} (unplugged)`}
        .options=${[{ value: "", label: "The primary one" }, ...monitors.map(({ name }) => name)]}></hc-select>
      <div class="pair">
        ${numberField("Captures a second", Number(now.fps), set("fps"))}
        ${numberField("Smoothing (seconds)", Number(now.smoothing_s), set("smoothing_s"))}
      </div>
      <hc-switch label="Leave out black bars" .value=${now.remove_bars} .set=${set("remove_bars")}></hc-switch>`;
  }

  static override styles = panels;
}

function renderPresses(now: Json, set: Setter) {
  return html`
    <div class="pair">
      <hc-switch label="Keys" .value=${now.keyboard} .set=${set("keyboard")}></hc-switch>
      <hc-switch label="Clicks" .value=${now.mouse} .set=${set("mouse")}></hc-switch>
    </div>`;
}

function renderReceiver(now: Json, set: Setter) {
  return html`
    <div class="pair" style="grid-template-columns: 1fr 1fr">
      <hc-text label="Listen on" .value=${now.host} .set=${(host: string) => host && set("host")(host)}></hc-text>
      ${numberField("UDP port", Number(now.port), set("port"))}
      <hc-text label="Only from" placeholder="Any address" .value=${now.sender ?? ""} .set=${set("sender")}></hc-text>
      ${numberField("Dark after (seconds)", Number(now.timeout_s), set("timeout_s"))}
    </div>`;
}
