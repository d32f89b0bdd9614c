import {
  mdiDeleteOutline,
  mdiEyeOffOutline,
  mdiEyeOutline,
  mdiLayersTripleOutline,
  mdiPencilOutline,
  mdiPlus,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { EngineElement } from "../../engine/element";
import { status } from "../../engine/showing";
import type { Json, Named } from "../../engine/types";
import "../../room/room";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { confirm, promptRename, promptText } from "../../widgets/messages";
import { caption, emptyState, moveButtons } from "../../widgets/parts";
import { counted, dotted } from "../../widgets/text";
import { overwriteScene, saveNewScene } from "../scenes/saving";
import { BLENDS } from "./layer-editor";
import { memberName } from "./members";
import { layerName, SOURCES } from "./sources";
import type { Edit, Layer, Scene, Zone } from "./types";

const MEMBERS_NAMED = 6;

/** The zones of what is showing, and their stacks of layers. */
@define("hc-layers-view")
export class LayersView extends EngineElement {
  @state() private zoneId?: string;
  /** The chosen layer's place, which outlasts the new IDs of a copy. Past the end is the top. */
  @state() private place = Infinity;
  @state() private isAssigning = false;
  /** The saved scene that this look is a copy of. */
  @state() private origin?: { id: string; activation: number };
  private copiedIds: Json = {};

  /** The members are most of a large scene, so they are asked for only when they change. */
  private get scene(): Scene | undefined {
    const scene = this.ask<Scene>("get_scene", { brief: true });
    const whole = this.ask<Scene>("get_scene", {}, "members");
    if (!scene || !whole) return undefined;
    // The primary zone of a copy has another ID.
    const key = ({ id, role }: Zone) => (role === "primary" ? role : id);
    const members = new Map(whole.zones.map((zone) => [key(zone), zone.members]));
    const zones = scene.zones.map((zone) => ({ ...zone, members: members.get(key(zone)) ?? [] }));
    return { ...scene, zones };
  }

  private edit: Edit = async (command, args = {}) => {
    if (!this.scene?.is_default) {
      const reply = await this.act<{ left: Named | null; ids: Json }>("leave_scene");
      if (!reply) return undefined;
      Object.assign(this.copiedIds, reply.ids);
      const activation = this.lights.output.activation.count;
      if (reply.left) this.origin = { id: reply.left.id, activation };
    }
    const [zone, layer] = [args.zone, args.layer].map((id) => this.copiedIds[`${id}`] ?? id);
    const brief = ["update_layer", "update_zone"].includes(command) || undefined;
    return this.act(command, { ...args, zone, layer, brief });
  };

  private showZone(id?: string): void {
    this.zoneId = id;
    this.place = Infinity;
  }

  private async createZone(): Promise<void> {
    const text = "A zone is a set of LEDs with a look of its own.";
    const field = { label: "Zone name" };
    const name = await promptText(this, { heading: "New zone", text, action: "Create", field });
    const reply = name && (await this.edit("create_zone", { name }));
    if (!reply) return;
    this.showZone((reply.zone as Zone).id);
    this.isAssigning = true;
  }

  private async renameZone({ id: zone, name: value }: Zone): Promise<void> {
    const name = await promptRename(this, "zone", value);
    if (name) await this.edit("update_zone", { zone, name });
  }

  private async deleteZone({ id: zone, name }: Zone): Promise<void> {
    const heading = `Delete the zone “${name}”?`;
    const text =
      "Its layers are deleted, and its LEDs go back to Primary. Saved scenes keep theirs.";
    if (await confirm(this, { heading, text, action: "Delete", danger: true })) {
      await this.edit("delete_zone", { zone });
    }
  }

  protected override render() {
    const { scene } = this;
    const zones = scene?.zones.filter(({ role }) => role !== "display") ?? [];
    const zone = zones.find(({ id }) => id === this.zoneId) ?? zones[0];
    if (!scene || !zone) return nothing;
    const place = Math.min(this.place, zone.layers.length - 1);
    const layer = zone.layers[place];
    const isAdmin = this.engine.can("admin");
    const isCopy =
      scene.is_default && this.origin?.activation === this.lights.output.activation.count;
    const origin = isCopy ? this.lights.scenes[this.origin?.id ?? ""] : undefined;
    const editLayer: Edit = (command, args) =>
      this.edit(command, { zone: zone.id, layer: layer?.id, ...args });
    return html`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Layers</h1>
          ${isAdmin && origin ? html`<button @click=${() => overwriteScene(this, origin.name)}><span class="truncate">Save over ${origin.name}</span></button>` : nothing}
          <button class="primary" ?hidden=${!isAdmin} @click=${() => saveNewScene(this)}>Save as scene</button>
        </header>
        <p class="muted truncate subtitle">${scene.is_default ? (origin ? `A copy of ${origin.name}, which stays as it was saved.` : "What is showing now.") : `Changes go to a copy, not to ${scene.name}.`}</p>
        ${this.renderNotices()}
        <nav class="row wrap" aria-label="Zones">
          ${zones.map((each) => html`<button class="chip" aria-pressed=${each === zone} @click=${() => this.showZone(each.id)}><span class="truncate">${each.name}</span></button>`)}
          <button class="chip quiet" ?hidden=${!isAdmin} @click=${this.createZone}>${icon(mdiPlus)}New zone</button>
        </nav>
        <div class="columns">
          <div class="stack in-view">
            ${Object.keys(this.lights.devices).length ? html`<hc-room></hc-room>` : nothing}
            ${this.renderStack(zone, place)}
          </div>
          <div class="stack">
            ${layer && keyed(`${zone.name} ${place}`, html`<hc-layer-editor .layer=${layer} .edit=${editLayer}></hc-layer-editor>`)}
            ${isAdmin ? keyed(zone.name, this.renderZone(zone)) : nothing}
          </div>
        </div>
      </div>
      ${this.isAssigning && zone.id === (this.zoneId ?? zone.id) ? html`<hc-zone-members .zone=${zone} .zones=${zones} .edit=${this.edit} @close=${() => (this.isAssigning = false)}></hc-zone-members>` : nothing}`;
  }

  /** Says why an edit might not last, or not be seen. */
  private renderNotices() {
    const { playlist, hidden_devices = [] } = status(this.engine) ?? {};
    const covered = hidden_devices.filter(({ reason }) => reason === "covered");
    const follow = { lights: covered.map(({ id }) => ({ device: id, effect: "Follow scene" })) };
    const offer = (text: string, action: string, command: string, args?: object) =>
      html`<div class="notice warning row"><p class="grow">${text}</p><button @click=${() => this.act(command, args)}>${action}</button></div>`;
    return [
      playlist
        ? offer(`The playlist ${playlist.name} will replace this look.`, "Stop it", "stop_playlist")
        : nothing,
      this.lights.output.light.on
        ? nothing
        : offer("The lights are off.", "Turn on", "set_light", { on: true }),
      covered.length
        ? offer(
            `A look of its own hides these layers on ${shortList(covered.map(({ name }) => name))}.`,
            "Show layers",
            "set_lights",
            follow,
          )
        : nothing,
    ];
  }

  private renderStack({ id: zone, layers }: Zone, chosen: number) {
    const add = async (args: Json, command = "add_layer") => {
      if (await this.edit(command, { zone, ...args })) this.place = Infinity;
    };
    const row = (layer: Layer, place: number) => {
      const { source, enabled, blend, opacity, bindings = [] } = layer;
      const name = layerName(layer, this.engine);
      const change = (args: Json) => this.edit("update_layer", { zone, layer: layer.id, ...args });
      const move = async (step: number) => {
        if (await change({ index: place - step })) this.place = place - step;
      };
      const bound = bindings.length + Object.keys(source.control_bindings ?? {}).length;
      const detail = dotted(
        enabled ? BLENDS[blend] : "Hidden",
        `${Math.round(opacity * 100)}%`,
        bound && counted(bound, "binding"),
      );
      return html`
        <div class="row layer ${enabled ? "" : "hidden"}" role="listitem" aria-label=${name} aria-current=${place === chosen}>
          <button class="entry bare grow" @click=${() => (this.place = place)}>${SOURCES[source.type]?.picture(source)}${caption(name, detail)}</button>
          ${layers.length > 1 ? moveButtons(layers.length - 1 - place, layers.length, move) : nothing}
          ${iconButton(enabled ? mdiEyeOutline : mdiEyeOffOutline, enabled ? "Hide" : "Show", () => change({ enabled: !enabled }))}
        </div>`;
    };
    return html`
      <section class="card stack">
        ${layers.length ? nothing : emptyState(mdiLayersTripleOutline, "This zone is dark", "Add an effect or a colour. Stack more on top, and blend them.")}
        <div role="list" aria-label="Layers, from the top" ?hidden=${!layers.length}>${layers.map(row).reverse()}</div>
        <div class="row wrap">${Object.values(SOURCES).map((kind) => kind.adder(add))}</div>
      </section>`;
  }

  private renderZone(zone: Zone) {
    const change = (args: Json) => this.edit("update_zone", { zone: zone.id, ...args });
    const assign = () => {
      this.zoneId = zone.role === "custom" ? zone.id : undefined;
      this.isAssigning = true;
    };
    return html`
      <section class="card stack" aria-label="Zone">
        <div class="row">
          <h2 class="grow truncate">Zone: ${zone.name}</h2>
          ${zone.role === "custom" ? [iconButton(mdiPencilOutline, "Rename zone", () => this.renameZone(zone)), iconButton(mdiDeleteOutline, "Delete zone", () => this.deleteZone(zone))] : nothing}
          <hc-switch title="Zone on" .value=${zone.enabled} .set=${(enabled: boolean) => change({ enabled })}></hc-switch>
        </div>
        <hc-slider label="Zone brightness" .value=${zone.brightness} .set=${(brightness: number) => change({ brightness })}></hc-slider>
        <div class="item">
          <p class="grow muted">${shortList(zone.members.map(memberName)) || "No LEDs yet"}</p>
          <button @click=${assign}>Choose LEDs</button>
        </div>
      </section>`;
  }

  static override styles = [
    panels,
    css`
      hc-room { border-radius: var(--hc-radius); }
      header.row { flex-wrap: nowrap; }
      header h1.grow { flex: 1 0 auto; }
      header button { min-width: 0; max-width: 260px; white-space: nowrap; }
      header .primary { flex: none; }
      .subtitle { margin-top: -12px; }
      @container studio (min-width: 830px) { .in-view { position: sticky; top: var(--hc-gap); } }
      .notice.row { padding-block: 6px; padding-right: 6px; }
      [role="list"] { margin: -8px -8px 0; }
      .layer { gap: 0; padding: 8px 4px 8px 8px; border-radius: var(--hc-radius-small); }
      .layer[aria-current="true"] { background: var(--hc-accent-soft); }
      .hidden .entry { opacity: 0.5; }
      hc-effect-picker.grow { flex: 1 0 200px; }
    `,
  ];
}

function shortList(names: string[]): string {
  const more = names.length - MEMBERS_NAMED;
  return names.slice(0, MEMBERS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}
