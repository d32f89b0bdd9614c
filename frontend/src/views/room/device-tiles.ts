import { css, html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import type { Device } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import "../../widgets/switch";
import { capitalized, counted } from "../../widgets/text";

const FOLLOW_SCENE = "Follow scene";
const MOST_TILES = 48;

/** Each device with its switch, and the reason if it does not show the scene. */
@define("hc-device-tiles")
export class DeviceTiles extends EngineElement {
  protected override render() {
    const devices = Object.entries(this.lights.devices);
    const more = devices.length - MOST_TILES;
    return html`
      <div class="grid">${devices.slice(0, MOST_TILES).map(([id, device]) => this.renderTile(id, device))}</div>
      ${more > 0 ? html`<p class="muted small">And ${counted(more, "more device")}.</p>` : nothing}`;
  }

  private renderTile(id: string, device: Device) {
    const { health, light } = device;
    const canControl = this.engine.can("control") && !device.released;
    const hasOwnLook = light.effect !== FOLLOW_SCENE && !device.display;
    const isWell = health.state === "ok";
    const normal = device.display ? "Display" : counted(device.led_count, "LED");
    const note = isWell
      ? hasOwnLook
        ? (light.effect ?? "Its own colour")
        : normal
      : capitalized(health.problem ?? health.state);
    return html`
      <div class="card row">
        <div class="grow">
          <p class="name truncate" title=${device.name}>${device.name}</p>
          <p class="small truncate ${isWell || device.released ? "muted" : "warning"}" title=${note}>${note}</p>
          ${hasOwnLook && canControl ? html`<button class="small" @click=${() => this.act("set_light", { device: id, effect: FOLLOW_SCENE })}>${FOLLOW_SCENE}</button>` : nothing}
        </div>
        ${canControl ? html`<hc-switch title=${device.name} .value=${light.on} .set=${(on: boolean) => this.act("set_light", { device: id, on })}></hc-switch>` : nothing}
      </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; gap: 8px; }
      .grid { --column: 168px; gap: 8px; }
      .card { padding: 9px 12px; border-radius: 12px; }
      .name { font-weight: 550; }
      button, button:hover { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
    `,
  ];
}
