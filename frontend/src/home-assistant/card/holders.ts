import { mdiAlertOutline, mdiLinkVariantOff } from "@mdi/js";
import { css, html } from "lit";
import { EngineElement } from "../../engine/element";
import type { Device, Lights, Named } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { capitalized } from "../../widgets/text";

const ASK_MS = 5000;

interface Holder extends Named {
  holder: string | null;
  problem: string | null;
}

/** Returns the devices that show something other than our picture, by ID. */
export function heldDevices(lights: Lights): [string, Device][] {
  return Object.entries(lights.devices).filter(
    ([, { health }]) => health.state === "released" || health.state === "contested",
  );
}

/** Who has each device that is released or contested. */
@define("hc-card-holders")
export class Holders extends EngineElement {
  private whoHas(id: string): string {
    const holders = this.ask<{ devices: Holder[] }>("list_holders", {}, ASK_MS)?.devices;
    const { holder, problem } = holders?.find((each) => each.id === id) ?? {};
    if (holder) return `Released to ${holder}`;
    return problem ? "Released, and not answering" : "Released";
  }

  protected override render() {
    return heldDevices(this.lights).map(
      ([id, { name, released, health }]) => html`
        <div class="row">
          <span class=${released ? "muted" : "warning"}>${icon(released ? mdiLinkVariantOff : mdiAlertOutline)}</span>
          <div class="grow">
            <p class="truncate">${name}</p>
            <p class="small muted">${released ? this.whoHas(id) : capitalized(health.problem ?? "")}</p>
          </div>
        </div>`,
    );
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 8px; padding: 10px 8px 0; border-top: 1px solid var(--hc-line); }
      .row { gap: 18px; }
    `,
  ];
}
