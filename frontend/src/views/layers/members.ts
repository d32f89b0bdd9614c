import { mdiClose } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { EngineElement } from "../../engine/element";
import { matches } from "../../engine/library";
import type { Json, Named } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { iconButton } from "../../widgets/icon";
import { caption, numberField, searchBox } from "../../widgets/parts";
import { byName, counted, dotted } from "../../widgets/text";
import type { Edit, Member, Zone } from "./types";

interface Strip extends Named {
  led_count: number;
  segment_list: { name: string; start: number; count: number }[];
}

export function memberName({ name, segment, first, last }: Member): string {
  if (first === undefined) return name;
  return `${name} (${segment ?? `${first} to ${last}`})`;
}

/** Tells how many of a run of a device's LEDs a zone has. */
function share(zone: Zone, device: string, start: number, count: number): number {
  return zone.members
    .filter(({ device_id }) => device_id === device)
    .map(
      ({ first = 0, last = Infinity }) =>
        Math.min(last + 1, start + count) - Math.max(first, start),
    )
    .reduce((sum, overlap) => sum + Math.max(overlap, 0), 0);
}

/** The dialog that moves devices, segments and ranges in and out of a zone. It fires `close`. */
@define("hc-zone-members")
export class ZoneMembers extends EngineElement {
  @property({ attribute: false }) zone!: Zone;
  @property({ attribute: false }) zones: Zone[] = [];
  @property({ attribute: false }) edit!: Edit;
  @state() private search = "";
  @state() private range = { device: "", first: 0, last: 19 };

  /** What leaves a zone goes to the primary one, and what leaves that is in none. */
  private assign(member: Json, isIn: boolean) {
    const members = [member];
    const primary = this.zones.find(({ role }) => role === "primary");
    if (!isIn && this.zone.id === primary?.id) return this.edit("unassign_leds", { members });
    return this.edit("assign_leds", { zone: isIn ? this.zone.id : primary?.id, members });
  }

  private renderChoice(
    name: string,
    member: { device: string; segment?: string },
    start: number,
    count: number,
  ) {
    const held = share(this.zone, member.device, start, count);
    const others = this.zones.filter(
      (zone) =>
        zone.id !== this.zone.id &&
        zone.role === "custom" &&
        share(zone, member.device, start, count),
    );
    return html`
      <label class="item ${member.segment ? "segment" : ""}">
        <input type="checkbox" .checked=${held === count} .indeterminate=${live(held > 0 && held < count)}
          @change=${(event: Event) => this.assign(member, (event.target as HTMLInputElement).checked)} />
        ${caption(name, dotted(counted(count, "LED"), ...others.map((zone) => `in ${zone.name}`)))}
      </label>`;
  }

  protected override render() {
    const all = this.ask<{ devices: Strip[] }>("get_devices", {}, "set_up")?.devices ?? [];
    const strips = all.filter(({ led_count }) => led_count).sort(byName);
    const choices = strips
      .filter(({ name }) => matches(this.search, name))
      .map(({ id: device, name, led_count, segment_list }) => [
        this.renderChoice(name, { device }, 0, led_count),
        (segment_list.length > 1 ? segment_list : []).map((each) =>
          this.renderChoice(each.name, { device, segment: each.name }, each.start, each.count),
        ),
      ]);
    const close = () => this.dispatchEvent(new Event("close"));
    return html`
      <hc-dialog heading="LEDs of ${this.zone.name}" @close=${close}>
        <div class="stack">
          ${searchBox("Search devices", this.search, (text) => (this.search = text))}
          <div class="stack choices">${choices.length ? choices : html`<p class="empty">No device matches.</p>`}</div>
          <details><summary>Part of a device</summary>${this.renderRanges(strips)}</details>
        </div>
        <button slot="actions" class="primary" @click=${close}>Done</button>
      </hc-dialog>`;
  }

  private renderRanges(strips: Strip[]) {
    const set = (key: string) => (value: unknown) => (this.range = { ...this.range, [key]: value });
    const ranges = this.zone.members.map((member) => {
      const { device_id: device, segment, first, last } = member;
      if (segment || first === undefined) return nothing;
      const name = memberName(member);
      return html`<div class="row">${caption(name)}${iconButton(mdiClose, `Take out ${name}`, () => this.assign({ device, first, last }, false))}</div>`;
    });
    return html`
      <div class="stack">
        ${ranges}
        <hc-select label="Device" .options=${strips.map(({ id, name }) => ({ value: id, label: name }))} .value=${this.range.device} .set=${set("device")}></hc-select>
        <div class="pair">
          ${numberField("First LED, from 0", this.range.first, set("first"))}${numberField("Last LED", this.range.last, set("last"))}
        </div>
        <button ?disabled=${!this.range.device} @click=${() => this.assign(this.range, true)}>Add these LEDs</button>
      </div>`;
  }

  static override styles = [
    panels,
    css`
      :host { display: contents; }
      .choices { max-height: 44dvh; padding: 4px; gap: 10px; overflow: auto; }
      label { cursor: pointer; }
      label input { flex: none; width: 18px; height: 18px; margin: 0; }
      .segment { padding-left: 30px; }
    `,
  ];
}
