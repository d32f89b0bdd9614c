import { mdiMonitorDashboard } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineElement } from "../../engine/element";
import type { Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { caption, emptyState, notice } from "../../widgets/parts";
import { byName, dotted } from "../../widgets/text";
import { type Display, type Face, type Listing, plainValues, type Scope } from "./displays";
import "./face-controls";
import "./picture";

const LIVE_PAUSE_MS = 60;
const TRIAL = {
  driver: "virtual_display",
  name: "Virtual display",
  config: { width: 480, height: 480, circular: true },
};

/** The displays, and the faces for one of them. Its path is that display's ID. */
@define("hc-faces-view")
export class FacesView extends EngineElement {
  @property() path = "";
  /** The scope that the user chose for a display. Until then it is the one in force. */
  @state() private scopes: Record<string, Scope> = {};
  /** Values that were sent, which the next change must include before the engine has echoed them. */
  private pending?: { key: string; values: Json };

  private scopeOf(display: Display): Scope {
    return this.scopes[display.id] ?? display.live_scope ?? "default";
  }

  private valuesOf(display: Display, face: Face): Json {
    const slot = display[this.scopeOf(display)];
    const isChosen = slot?.effect_id === face.id;
    return plainValues(face, isChosen ? slot.controls : display.last_controls[face.id]);
  }

  private assign(display: Display, change: Json) {
    const scope = this.scopeOf(display);
    this.scopes = { ...this.scopes, [display.id]: scope };
    return this.act("set_display_face", { device: display.id, scope, ...change });
  }

  private async tune(display: Display, face: Face, id: string, value: unknown): Promise<void> {
    const key = `${display.id} ${this.scopeOf(display)} ${face.id}`;
    const before = this.pending?.key === key ? this.pending.values : this.valuesOf(display, face);
    const pending = { key, values: { ...before, [id]: value } };
    this.pending = pending;
    const reply = await this.assign(display, { effect_id: face.id, controls: pending.values });
    const forget = () => {
      if (this.pending === pending) this.pending = undefined;
    };
    setTimeout(forget, reply ? 1000 : 0);
  }

  protected override render() {
    const listing = this.ask<Listing>("list_displays");
    if (!listing) return nothing;
    const displays = [...listing.displays].sort(byName);
    const display = displays.find(({ id }) => id === this.path) ?? displays[0];
    return html`
      <div class="page">
        <header class="row"><h1>Faces</h1></header>
        ${displays.length > 1 ? this.renderDisplays(displays, listing.faces, display) : nothing}
        ${display ? keyed(display.id, this.renderDisplay(display, listing.faces)) : this.renderEmpty()}
      </div>`;
  }

  private renderEmpty() {
    return emptyState(
      mdiMonitorDashboard,
      "No displays yet",
      "A face puts a clock, the weather or a song on a small screen, over the lighting. Add a display under Devices, or make an LED matrix one in its corrections.",
      html`<button ?hidden=${!this.engine.can("admin")} @click=${() => this.act("add_device", TRIAL)}>Try a virtual display</button>`,
    );
  }

  private renderDisplays(displays: Display[], faces: Face[], chosen?: Display) {
    return html`<nav class="displays" aria-label="Displays">${repeat(
      displays,
      ({ id }) => id,
      (each) => {
        const slot = each.live_scope && each[each.live_scope];
        const face = faces.find(({ id }) => id === slot?.effect_id);
        return html`
          <button class="entry" aria-pressed=${each === chosen} @click=${() => navigate(`faces/${each.id}`)}>
            <hc-display-picture aria-hidden="true" .display=${each} size="144"></hc-display-picture>
            ${caption(each.name, face?.name ?? "No face")}
          </button>`;
      },
    )}</nav>`;
  }

  private renderDisplay(display: Display, faces: Face[]) {
    const { width, height } = display;
    const slot = display[this.scopeOf(display)];
    const chosen = faces.find(({ id }) => id === slot?.effect_id);
    const device = this.lights.devices[display.id];
    const shape = `--aspect: ${Math.max(width / height, 0.8)}`;
    return html`
      <div class="split ${width >= 2 * height ? "wide" : ""}" style=${shape}>
        <section class="card stack live" aria-label=${display.name}>
          <div class="item">
            ${caption(display.name, dotted(device?.family, `${width} × ${height}`))}
            <hc-switch title="On" .value=${device?.light.on} .set=${(on: boolean) => this.act("set_light", { device: display.id, on })}></hc-switch>
          </div>
          <hc-display-picture .display=${display} size="960" .pauseMs=${LIVE_PAUSE_MS}></hc-display-picture>
          ${notice(device?.released ? "It is released. Take it back under Devices." : device?.health.problem)}
          ${notice(display.problem && `The face cannot be drawn: ${display.problem}`, "error")}
        </section>
        <section class="card stack gallery" aria-label="Gallery">
          ${this.renderScopes(display, faces)}
          <div class="faces">${repeat(
            faces,
            ({ id }) => id,
            (face) => this.renderFace(display, face, face === chosen),
          )}</div>
          <div class="row">
            <p class="small muted grow">A face without data is pictured with samples.</p>
            <button ?hidden=${!slot} @click=${() => this.assign(display, { clear: true })}>Remove face</button>
          </div>
        </section>
        ${chosen && slot ? this.renderControls(display, chosen) : nothing}
      </div>`;
  }

  private renderScopes(display: Display, faces: Face[]) {
    const scope = this.scopeOf(display);
    const { scenes, output } = this.lights;
    const scene = scenes[output.activation.scene_id]?.name ?? "Default";
    const cover = faces.find(({ id }) => id === display.scene?.effect_id);
    const chip = (value: Scope, label: string) =>
      html`<button class="chip" aria-pressed=${value === scope} @click=${() => (this.scopes = { ...this.scopes, [display.id]: value })}><span class="truncate">${label}</span></button>`;
    return html`
      <div class="row wrap" role="group" aria-label="Scope">
        ${chip("default", "In every scene")}${chip("scene", `Only in “${scene}”`)}
      </div>
      ${notice(scope === "default" && cover ? `While “${scene}” is active, its own face, ${cover.name}, shows instead.` : "", "muted")}`;
  }

  private renderFace(display: Display, face: Face, isChosen: boolean) {
    const controls = this.valuesOf(display, face);
    return html`
      <button class="plain face" aria-pressed=${isChosen} title=${face.unavailable ?? face.description} ?disabled=${Boolean(face.unavailable)}
        @click=${() => this.assign(display, { effect_id: face.id, controls })}>
        <hc-display-picture .display=${display} face=${face.id} .controls=${controls} size=${display.width >= 2 * display.height ? 720 : 360}></hc-display-picture>
        <span class="truncate">${face.name}</span>
      </button>`;
  }

  private renderControls(display: Display, face: Face) {
    const controls = html`<hc-face-controls .face=${face} .values=${display[this.scopeOf(display)]?.controls}
      .set=${(id: string, value: unknown) => this.tune(display, face, id, value)}></hc-face-controls>`;
    return html`
      <section class="card stack controls" aria-label="Controls">
        <div><h2>${face.name}</h2><p class="small muted">${face.description}</p></div>
        ${keyed(`${face.id} ${this.scopeOf(display)}`, controls)}
      </section>`;
  }

  static override styles = [
    panels,
    css`
      .displays { display: flex; gap: 8px; overflow-x: auto; padding: 2px; margin: -2px; }
      .displays button { flex: none; width: 210px; }
      .displays hc-display-picture { flex: none; width: 56px; height: 44px; }
      .split {
        display: grid; gap: var(--hc-gap); align-items: start; grid-template-rows: auto 1fr;
        grid-template-columns: minmax(0, 1fr) 350px; grid-template-areas: "gallery live" "gallery controls";
      }
      .split.wide { grid-template-areas: "live live" "gallery controls"; }
      .live { grid-area: live; } .gallery { grid-area: gallery; } .controls { grid-area: controls; }
      .live hc-display-picture {
        width: calc(100% - 10px); margin: 5px; aspect-ratio: max(var(--aspect), 1.1); max-height: 300px;
        --frame: 0 0 0 4px #1b1b22, 0 0 0 5px #8884;
      }
      .faces { display: grid; gap: 20px 18px; padding: 4px; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); }
      .wide .faces { grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); }
      button.face, button.face:hover { flex-direction: column; align-items: stretch; gap: 8px; min-width: 0; padding: 0; font-size: 13px; background: none; }
      .face hc-display-picture { width: 100%; aspect-ratio: var(--aspect); }
      .face:hover { --frame: 0 0 0 2px var(--hc-card), 0 0 0 4px var(--hc-fill-strong); }
      .face[aria-pressed="true"] { color: var(--hc-accent); --frame: 0 0 0 2px var(--hc-card), 0 0 0 5px var(--hc-accent); }
      @container studio (max-width: 900px) {
        .split, .split.wide { grid-template-columns: minmax(0, 1fr); grid-template-rows: none; grid-template-areas: "live" "gallery" "controls"; }
        .live hc-display-picture { max-height: 220px; }
        .faces { gap: 16px 12px; grid-template-columns: repeat(auto-fill, minmax(92px, 1fr)); }
        button.face, button.face:hover { font-size: 12px; }
      }
    `,
  ];
}
