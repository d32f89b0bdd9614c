import { mdiArrowLeft, mdiCrosshairsQuestion, mdiPencilOutline } from "@mdi/js";
import { html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import type { EngineError } from "../../engine/connection";
import { EngineElement } from "../../engine/element";
import type { Device, Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { confirm, promptRename, toast } from "../../widgets/messages";
import { caption, tile } from "../../widgets/parts";
import { counted, dotted } from "../../widgets/text";
import { driverById, iconOf } from "./drivers";
import { type Facts, healthOf } from "./health";
import "./pairing";
import { tuningCards } from "./tuning";

/** One device's health and settings. */
@define("hc-device-page")
export class DevicePage extends EngineElement {
  @property() deviceId = "";
  @property({ attribute: false }) facts?: Facts;
  /** The connection's settings, from their first change until they are applied. */
  @state() private draft?: Json;
  @state() private isPairing = false;

  private send(command: string, args?: Json) {
    return this.act(command, { device: this.deviceId, ...args });
  }

  private async rename({ name: value }: Device): Promise<void> {
    const name = await promptRename(this, "device", value);
    if (name) await this.send("update_device", { name });
  }

  private async forget({ name }: Device): Promise<void> {
    const heading = `Remove “${name}”?`;
    const text = "Its place, its settings and its part in every scene are forgotten.";
    if (!(await confirm(this, { heading, text, action: "Remove", danger: true }))) return;
    if (await this.send("remove_device")) navigate("devices");
  }

  private async reconnect({ config: old }: Device): Promise<void> {
    const dropped = Object.fromEntries(Object.keys(old).map((key) => [key, null]));
    const args = { device: this.deviceId, config: { ...dropped, ...this.draft } };
    try {
      await this.engine.call("update_device", args);
    } catch (error) {
      const { risk } = (error as EngineError).details;
      if (!risk) return toast(this, error as Error);
      const question = {
        heading: "Accept this risk?",
        text: `${risk}`,
        action: "Accept",
        danger: true,
      };
      if (!(await confirm(this, question))) return;
      if (!(await this.send("update_device", { ...args, accept_risk: true }))) return;
    }
    this.draft = undefined;
  }

  private pair = async () => {
    await this.engine.call("pair_device", { device: this.deviceId });
    this.endPairing();
  };

  private endPairing = (error?: Error) => {
    this.isPairing = false;
    if (error) toast(this, error);
  };

  protected override render() {
    const device = this.lights.devices[this.deviceId];
    if (!device) return nothing;
    const driver = driverById(this.engine, device.driver);
    return html`
      <div class="page">
        <header class="row">
          ${iconButton(mdiArrowLeft, "All devices", () => navigate("devices"))}
          <h1 class="truncate">${device.name}</h1>
          ${iconButton(mdiPencilOutline, "Rename", () => this.rename(device))}
        </header>
        <div class="columns">
          <div class="stack">
            ${this.renderHealth(device)}
            <section class="card stack">
              <h2>Connection</h2>
              <hc-schema-form .schema=${driver?.config ?? {}} .value=${this.draft ?? device.config} .set=${(config: Json) => (this.draft = config)}></hc-schema-form>
              <div class="row">
                <button class=${this.draft ? "primary" : ""} @click=${() => this.draft && this.reconnect(device)}>Apply</button>
                <span class="grow"></span>
                <button class="quiet danger" @click=${() => this.forget(device)}>Remove device</button>
              </div>
            </section>
          </div>
          <div class="stack">${tuningCards(device, (settings) => this.send("update_device", { settings }))}</div>
        </div>
      </div>
      ${
        this.isPairing
          ? html`<hc-dialog heading="Pair ${device.name}" @close=${() => this.endPairing()}>
              <hc-pairing instructions=${driver?.pairing ?? ""} .attempt=${this.pair} .failed=${this.endPairing}></hc-pairing>
            </hc-dialog>`
          : nothing
      }`;
  }

  private renderHealth(device: Device) {
    const { tone, summary, notes } = healthOf(device, this.facts);
    const { released, remedy, light, led_count, firmware } = device;
    const about = dotted(
      device.family,
      led_count && counted(led_count, "LED"),
      firmware && `firmware ${firmware}`,
    );
    return html`
      <section class="card stack">
        <div class="item">
          ${tile(iconOf(this.engine, device.driver), tone)}${caption(summary, about)}
          <hc-switch title="On" .value=${light.on} ?disabled=${released} .set=${(on: boolean) => this.send("set_light", { on })}></hc-switch>
        </div>
        ${notes.length ? html`<p class="notice ${tone}">${notes.join(" ")}</p>` : nothing}
        <hc-slider label="Brightness" min="0" max="100" step="1" unit="%" .value=${light.brightness} ?disabled=${released}
          .set=${(brightness: number) => this.send("set_light", { brightness })}></hc-slider>
        <div class="row wrap">
          <button class="primary" ?hidden=${remedy !== "pair"} @click=${() => (this.isPairing = true)}>Pair again</button>
          <button class="primary" ?hidden=${remedy !== "replace"} @click=${() => this.send("update_device", { replaced: true })}>Accept the new hardware</button>
          <button ?disabled=${!device.available} @click=${() => this.send("identify_device")}>${icon(mdiCrosshairsQuestion)}Identify</button>
          <button class=${released ? "primary" : ""} title="A released device is left to its own firmware or another program"
            @click=${() => this.send("update_device", { released: !released })}>${released ? "Take back" : "Release"}</button>
        </div>
      </section>`;
  }

  static override styles = panels;
}
