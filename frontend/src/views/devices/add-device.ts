import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import type { EngineError } from "../../engine/connection";
import { EngineElement } from "../../engine/element";
import { entities, matches } from "../../engine/library";
import type { Found, Json, JsonSchema, Named } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { toast } from "../../widgets/messages";
import { caption, notice, onEnter, optionsOf, searchBox } from "../../widgets/parts";
import "../../widgets/schema-form";
import { type Driver, driverById, drivers, TRANSPORTS } from "./drivers";
import "./pairing";

const MOST_USED = "wled";

/** The dialog that adds a device, by hand or from what was `found`. It fires `close`. */
@define("hc-add-device")
export class AddDevice extends EngineElement {
  @property({ attribute: false }) found?: Found;
  @state() private search = "";
  @state() private driverId?: string;
  @state() private name = "";
  @state() private config: Json = {};
  /** Settings whose values only the device knows, such as a Hue bridge's areas. */
  @state() private choices: Record<string, JsonSchema> = {};
  /** A risk that comes with a setting, and so is known only once the engine has refused. */
  @state() private risk?: string;
  @state() private acceptsRisk = false;
  @state() private step: "form" | "waiting" | "pairing" = "form";
  @state() private problem = "";

  override connectedCallback(): void {
    super.connectedCallback();
    this.choose(this.found?.driver);
  }

  private choose(driverId?: string): void {
    this.driverId = driverId;
    this.config = this.found?.config ?? {};
    this.choices = {};
    this.risk = undefined;
    this.acceptsRisk = false;
    this.problem = this.search = "";
  }

  private close = () => this.dispatchEvent(new Event("close"));

  private add = async () => {
    const { device } = await this.engine.call<{ device: Named }>("add_device", {
      driver: this.driverId,
      config: this.config,
      name: this.name.trim() || undefined,
      accept_risk: this.acceptsRisk,
    });
    toast(this, `Added “${device.name}”.`);
    this.close();
  };

  /** Offers what answers at the address as found devices. */
  private look = async () => {
    const schema = driverById(this.engine, this.driverId)?.config.properties;
    const { host = schema?.host?.default, port } = this.config;
    const { found, problems } = await this.engine.call<{ found: Found[]; problems: Json }>(
      "discover_devices",
      { driver: this.driverId, host, port },
    );
    if (found.length) this.close();
    else throw new Error(Object.values(problems).join(" ") || "Nothing new answers there.");
  };

  private failed = ({ message, details }: EngineError) => {
    this.step = "form";
    this.problem = "";
    if (details?.kind === "risk") this.risk = String(details.risk);
    else if (details?.kind !== "choice") this.problem = message;
    else this.choices = { [String(details.setting)]: { enum: details.choices as string[] } };
  };

  private run(work: () => Promise<void>): void {
    this.step = "waiting";
    work().catch(this.failed);
  }

  private submit(driver: Driver): void {
    if (driver.pairing) this.step = "pairing";
    else this.run(this.add);
  }

  protected override render() {
    const driver = driverById(this.engine, this.driverId);
    const heading = `Add ${this.found?.name ?? driver?.label ?? "a device"}`;
    const body = !driver
      ? this.renderDrivers()
      : this.step === "pairing"
        ? html`<hc-pairing instructions=${driver.pairing ?? ""} .attempt=${this.add} .failed=${this.failed}></hc-pairing>`
        : this.renderForm(driver);
    return html`<hc-dialog heading=${heading} ?wide=${!driver} @close=${this.close}>${body}</hc-dialog>`;
  }

  private renderDrivers() {
    const offered = drivers(this.engine)
      .filter((each) => matches(this.search, each.label, each.description))
      .sort((a, b) => Number(b.id === MOST_USED) - Number(a.id === MOST_USED));
    const groups = Object.entries(TRANSPORTS).map(([transport, { title }]) => {
      const group = offered.filter((each) => each.transport === transport);
      const buttons = group.map(
        (each) =>
          html`<button class="entry" @click=${() => this.choose(each.id)}>${caption(each.label, each.description)}</button>`,
      );
      return group.length ? html`<h3>${title}</h3><div class="grid">${buttons}</div>` : nothing;
    });
    return html`
      <div class="stack drivers">
        ${searchBox("Search by brand or protocol", this.search, (text) => (this.search = text))}
        ${offered.length ? groups : html`<p class="empty">No driver matches.</p>`}
      </div>`;
  }

  private renderForm(driver: Driver) {
    const { properties = {}, required = [] } = driver.config;
    const isAsked = ([key]: [string, unknown]) =>
      key in this.choices || (this.found ? this.found.needs : [...required, "host"]).includes(key);
    const fields = Object.entries({ ...properties, ...this.choices });
    const form = (some: typeof fields) => html`
      <hc-schema-form .schema=${{ required, properties: Object.fromEntries(some) }} .value=${this.config}
        .set=${(config: Json) => (this.config = config)}></hc-schema-form>`;
    const rest = fields.filter((field) => !isAsked(field));
    const isWaiting = this.step === "waiting";
    const risk = this.risk ?? driver.risk;
    const isReady = !isWaiting && (this.acceptsRisk || !risk);
    return html`
      <div class="stack" @keyup=${onEnter(() => isReady && this.submit(driver))}>
        <p class="muted">${driver.description}</p>
        ${notice(this.found?.warning)}
        ${Object.keys(this.choices).map((key) => notice(`It has more than one ${key}. Choose which to use.`, "accent"))}
        ${"entity_id" in properties && this.engine.connection.entities ? this.renderBulbs() : form(fields.filter(isAsked))}
        <hc-text label="Name" eager placeholder=${this.found?.name ?? "Optional"} .value=${this.name} .set=${(name: string) => (this.name = name)}></hc-text>
        ${rest.length ? html`<details><summary>More settings</summary><div class="stack">${form(rest)}</div></details>` : nothing}
        ${notice(risk)}
        ${risk ? html`<hc-switch label="I accept this risk" .value=${this.acceptsRisk} .set=${(on: boolean) => (this.acceptsRisk = on)}></hc-switch>` : nothing}
        ${notice(this.problem, "error")}
      </div>
      <button slot="actions" class="quiet" ?hidden=${Boolean(this.found)} @click=${() => this.choose()}>Back</button>
      <button slot="actions" ?hidden=${Boolean(this.found) || !driver.lists_at_host} ?disabled=${isWaiting} @click=${() => this.run(this.look)}>Search this address</button>
      <button slot="actions" class="primary" ?disabled=${!isReady}
        @click=${() => this.submit(driver)}>${driver.pairing ? "Pair" : "Add"}</button>`;
  }

  private renderBulbs() {
    const taken = Object.values(this.lights.devices).map(({ config }) => config.entity_id);
    const bulbs = Object.entries(entities(this.engine)).filter(
      ([id]) => id.startsWith("light.") && !taken.includes(id),
    );
    const names = Object.fromEntries(bulbs);
    const choose = (entity_id: string) => {
      this.config = { entity_id };
      this.name = names[entity_id] ?? "";
    };
    return html`<hc-select label="Light" .options=${optionsOf(names)} .value=${this.config.entity_id} .set=${choose}></hc-select>`;
  }

  static override styles = [
    panels,
    css`
      :host { display: contents; }
      .drivers { height: 72dvh; }
      .grid { --column: 260px; gap: 8px; }
      button.entry { align-items: flex-start; padding: 10px 14px; }
    `,
  ];
}
