import { mdiCrosshairsQuestion, mdiLedStripVariant, mdiPlus, mdiRadar } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineElement } from "../../engine/element";
import { matches } from "../../engine/library";
import type { Device, Found, Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { toast } from "../../widgets/messages";
import { caption, emptyState, notice, searchBox, tile } from "../../widgets/parts";
import { byName, counted, dotted } from "../../widgets/text";
import "./add-device";
import "./device-page";
import { addressOf, driverById, iconOf } from "./drivers";
import { FACTS_MS, type FactsReply, factsById, type Health, healthOf } from "./health";

type Listed = Device & { id: string; status: Health };

function isTroubled({ status }: Listed): boolean {
  return status.tone === "error" || status.tone === "warning";
}

/** The devices and what was found. Its paths are `add` and a device's ID. */
@define("hc-devices-view")
export class DevicesView extends EngineElement {
  @property() path = "";
  @state() private search = "";
  @state() private showsOnlyTrouble = false;
  @state() private adopting?: Found;
  @state() private busyWith?: "scan" | "adopt";
  @state() private scanProblems: string[] = [];

  private async scan(): Promise<void> {
    this.busyWith = "scan";
    const reply = await this.act<{ found: Found[]; problems: Json }>("discover_devices");
    this.busyWith = undefined;
    this.scanProblems = Object.entries(reply?.problems ?? {}).map(
      ([id, problem]) => `${driverById(this.engine, id)?.label ?? id}: ${problem}`,
    );
    if (reply && !reply.found.length) toast(this, "Nothing new was found.");
  }

  private needsAnswers(found: Found): boolean {
    const driver = driverById(this.engine, found.driver);
    return Boolean(found.needs.length || found.warning || !driver || driver.pairing || driver.risk);
  }

  private async adopt(...finds: Found[]): Promise<void> {
    this.busyWith = "adopt";
    for (const found of finds) {
      if (this.needsAnswers(found)) this.adopting = found;
      else await this.act("add_device", { driver: found.driver, config: found.config });
    }
    this.busyWith = undefined;
  }

  private closeDialog(): void {
    this.adopting = undefined;
    navigate("devices");
  }

  protected override render() {
    const all = Object.entries(this.lights.devices);
    const isAnyReleased = all.some(([, device]) => device.released);
    const facts = factsById(
      this.ask<FactsReply>("get_devices", {}, FACTS_MS),
      isAnyReleased ? this.ask<FactsReply>("list_holders", {}, FACTS_MS) : undefined,
    );
    if (this.path in this.lights.devices) {
      const page = html`<hc-device-page deviceId=${this.path} .facts=${facts[this.path]}></hc-device-page>`;
      return keyed(this.path, page);
    }
    const devices = all.map(([id, each]) => ({ ...each, id, status: healthOf(each, facts[id]) }));
    const isScanning = this.busyWith === "scan";
    return html`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Devices</h1>
          <button ?disabled=${isScanning} @click=${this.scan}>${icon(mdiRadar)}${isScanning ? "Scanning…" : "Scan"}</button>
          <button class="primary" aria-label="Add a device" @click=${() => navigate("devices/add")}>${icon(mdiPlus)}Add</button>
        </header>
        ${this.scanProblems.map((problem) => notice(problem))}
        ${this.renderFound()}
        ${devices.length ? this.renderDevices(devices.sort(byName)) : this.renderEmpty()}
      </div>
      ${this.adopting || this.path === "add" ? html`<hc-add-device .found=${this.adopting} @close=${this.closeDialog}></hc-add-device>` : nothing}`;
  }

  private renderEmpty() {
    return emptyState(
      mdiLedStripVariant,
      "No devices yet",
      "Scan for lights on your network and on USB, or add one by its address. Nothing changes on a device until you add it.",
      html`<button @click=${() => this.act("add_demo_room")}>Try the demo room</button>`,
    );
  }

  private renderFound() {
    const finds = Object.values(this.lights.found).sort(byName);
    if (!finds.length) return nothing;
    const ready = finds.filter((found) => !this.needsAnswers(found));
    const isAdopting = this.busyWith === "adopt";
    return html`
      <section class="card stack found" aria-label="Found">
        <div class="row">
          <h2 class="grow">Found ${counted(finds.length, "new device")}</h2>
          <button class="primary" ?hidden=${ready.length < 2} ?disabled=${isAdopting} @click=${() => this.adopt(...ready)}>
            ${ready.length < finds.length ? `Add the ${ready.length} that are ready` : "Add all"}
          </button>
        </div>
        <div class="grid">
          ${finds.map(
            (found) => html`
              <div class="item">
                ${tile(iconOf(this.engine, found.driver))}${caption(found.name, dotted(found.family, addressOf(found.config)))}
                <button aria-label="Add ${found.name}" ?disabled=${isAdopting} @click=${() => this.adopt(found)}>${this.needsAnswers(found) ? "Set up" : "Add"}</button>
              </div>`,
          )}
        </div>
      </section>`;
  }

  private renderDevices(devices: Listed[]) {
    const troubled = devices.filter(isTroubled);
    const shown = (this.showsOnlyTrouble && troubled.length ? troubled : devices).filter((each) =>
      matches(this.search, each.name, each.family, addressOf(each.config), each.status.summary),
    );
    const leds = devices.reduce((sum, each) => sum + each.led_count, 0);
    return html`
      <header class="row wrap">
        <p class="muted grow">${dotted(counted(devices.length, "device"), counted(leds, "LED"))}</p>
        <button class="chip error" ?hidden=${!troubled.length} aria-pressed=${this.showsOnlyTrouble}
          @click=${() => (this.showsOnlyTrouble = !this.showsOnlyTrouble)}>${troubled.length} with a problem</button>
        ${searchBox("Search devices", this.search, (text) => (this.search = text))}
      </header>
      ${shown.length ? nothing : html`<p class="empty">No device matches.</p>`}
      <div class="grid devices">${repeat(
        shown,
        ({ id }) => id,
        (device) => this.renderDevice(device),
      )}</div>`;
  }

  private renderDevice({ id: device, name, status, ...rest }: Listed) {
    const about = dotted(rest.family, rest.led_count && counted(rest.led_count, "LED"));
    const detail = html`<span class="detail truncate">${about}</span><span class=${status.tone}>${status.summary}</span>`;
    return html`
      <article class="card row" aria-label=${name}>
        <button class="entry bare grow" @click=${() => navigate(`devices/${device}`)}>
          ${tile(iconOf(this.engine, rest.driver), status.tone === "success" ? "accent" : status.tone)}${caption(name, detail)}
        </button>
        <button class="icon" title="Identify" aria-label="Identify" ?hidden=${!rest.available}
          @click=${() => this.act("identify_device", { device })}>${icon(mdiCrosshairsQuestion)}</button>
        <hc-switch title="On" .value=${rest.light.on} ?hidden=${rest.released} .set=${(on: boolean) => this.act("set_light", { device, on })}></hc-switch>
      </article>`;
  }

  static override styles = [
    panels,
    css`
      .found { border-color: var(--hc-accent); }
      .found .grid { gap: 8px; }
      .found .item { padding: 8px; border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      .devices { --column: 320px; gap: 12px; }
      article.card { padding: 12px 14px; }
    `,
  ];
}
