import { mdiContentSaveOutline, mdiPower, mdiSkipNext } from "@mdi/js";
import { css, html, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { favorites } from "../../engine/library";
import { showing, status } from "../../engine/showing";
import "../../room/room";
import type { Place } from "../../room/geometry";
import type { Room } from "../../room/room";
import { shared } from "../../styles/shared";
import { toHex } from "../../widgets/color";
import { define } from "../../widgets/define";
import "../../widgets/effect-picker";
import { icon, iconButton } from "../../widgets/icon";
import { saveNewScene } from "../scenes/saving";
import "../../widgets/slider";
import { tileStyles } from "../../widgets/thumbnail";
import "./device-tiles";
import { PICK_FADE_S } from "./look";
import "./welcome";

const SUGGESTIONS = [
  { id: "borealis", name: "Borealis" },
  { id: "plasma", name: "Plasma" },
  { id: "fireplace", name: "Fireplace" },
  { id: "ocean_waves", name: "Ocean Waves" },
  { id: "lava_lamp", name: "Lava Lamp" },
  { id: "spectrum", name: "Spectrum" },
];

@define("hc-room-view")
export class RoomView extends EngineElement {
  @state() private pointedAt?: string;
  @query("hc-room") private room!: Room;

  private setLight(change: object): Promise<unknown> {
    return this.act("set_light", change);
  }

  private play(effect: string): Promise<unknown> {
    return this.setLight({ effect, transition_s: PICK_FADE_S });
  }

  private placeOf({ clientX, clientY }: MouseEvent): Place {
    const { left, top, width, height } = this.room.getBoundingClientRect();
    const within = (share: number) => Math.min(Math.max(share, 0), 1);
    return { x: within((clientX - left) / width), y: within((clientY - top) / height) };
  }

  private point(event: PointerEvent): void {
    const hasLeft = event.type === "pointerleave";
    this.pointedAt = hasLeft ? undefined : this.room.deviceAt(this.placeOf(event));
  }

  protected override render() {
    if (!Object.keys(this.lights.devices).length) return html`<hc-welcome></hc-welcome>`;
    const canControl = this.engine.can("control");
    const takesTaps = canControl && showing(this.engine).effect?.category === "interactive";
    const pointed = this.lights.devices[this.pointedAt ?? ""]?.name;
    const caption = pointed ?? (takesTaps ? "Tap the room to set it off" : undefined);
    return html`
      <div class="page">
        <div class="stage">
          <hc-room @pointermove=${this.point} @pointerleave=${this.point}
            @click=${(event: MouseEvent) => takesTaps && this.act("trigger", this.placeOf(event))}></hc-room>
          ${caption ? html`<p class="caption small truncate">${caption}</p>` : nothing}
        </div>
        <aside class="stack">
          ${this.renderMaster(canControl)}
          <section class="look card"><hc-look></hc-look></section>
          ${canControl ? this.renderScenes() : nothing}
        </aside>
        <div class="below stack">
          ${canControl ? this.renderFavorites() : nothing}
          <section class="devices stack"><h3>Devices</h3><hc-device-tiles></hc-device-tiles></section>
        </div>
      </div>`;
  }

  private renderMaster(canControl: boolean) {
    const { on, brightness, rgb } = this.lights.output.light;
    const playlist = status(this.engine)?.playlist;
    return html`
      <section class="card stack">
        <div class="master row">
          <button class="power ${on ? "primary" : ""}" role="switch" aria-checked=${on} aria-label="Power" title="Power"
            ?disabled=${!canControl} @click=${() => this.setLight({ on: !on })}>${icon(mdiPower)}</button>
          <hc-slider class="grow" label="Brightness" min="1" max="100" step="1" unit="%" .value=${brightness}
            ?disabled=${!canControl} .set=${(value: number) => this.setLight({ brightness: value })}></hc-slider>
        </div>
        <div class="row" ?hidden=${!canControl}>
          <hc-effect-picker class="grow" .value=${status(this.engine)?.effect?.id} .set=${(id: string) => this.play(id)}></hc-effect-picker>
          <hc-color wheel title="Show one colour" .value=${toHex(rgb, 255)} .set=${(color: string) => this.setLight({ color })}></hc-color>
        </div>
        ${
          playlist && canControl
            ? html`<div class="row"><p class="grow truncate"><span class="muted">Playlist</span> ${playlist.name}</p>
                ${iconButton(mdiSkipNext, "Next in the playlist", () => this.act("next_in_playlist"))}</div>`
            : nothing
        }
      </section>`;
  }

  private renderScenes() {
    const scenes = Object.entries(this.lights.scenes);
    const isAdmin = this.engine.can("admin");
    const active = status(this.engine)?.scene.id;
    return html`
      <section class="card stack" ?hidden=${!scenes.length && !isAdmin}>
        <h3>Scenes</h3>
        <div class="scenes row wrap">
          ${scenes.map(
            ([id, { name }]) => html`<button class="chip" aria-pressed=${id === active}
              @click=${() => this.act("turn_on_scene", { name: id })}><span class="truncate">${name}</span></button>`,
          )}
          ${isAdmin ? html`<button class="chip quiet muted" @click=${() => saveNewScene(this)}>${icon(mdiContentSaveOutline)}Save as scene</button>` : nothing}
        </div>
      </section>`;
  }

  private renderFavorites() {
    const marked = favorites(this.engine);
    if (!marked) return nothing;
    const current = this.lights.output.light.effect;
    return html`
      <h3>${marked.length ? "Favourites" : "To try"}</h3>
      <div class="looks grid">
        ${(marked.length ? marked : SUGGESTIONS).map(
          ({
            id,
            name,
          }) => html`<button class="tile" aria-pressed=${name === current} @click=${() => this.play(id)}>
            <hc-thumbnail effect=${id}></hc-thumbnail><span class="truncate">${name}</span>
          </button>`,
        )}
      </div>`;
  }

  static override styles = [
    shared,
    tileStyles,
    css`
      .page { display: grid; grid-template: "stage aside" auto "below aside" 1fr / minmax(0, 1fr) 330px; align-items: start; }
      .stage { grid-area: stage; position: relative; overflow: hidden; background: var(--hc-night); border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      hc-room { width: min(100%, max(84dvh, 320px)); margin: 0 auto; overflow: visible; }
      .caption { position: absolute; left: 12px; bottom: 12px; max-width: 80%; padding: 4px 10px; border-radius: 12px; color: #fff; background: #000a; pointer-events: none; }
      aside { grid-area: aside; }
      .below { grid-area: below; gap: 10px; }
      .master { gap: 14px; }
      .power { width: 48px; height: 48px; flex: none; padding: 0; border-radius: 50%; }
      .power svg.icon { width: 24px; height: 24px; }
      .scenes { gap: 6px; max-height: 190px; overflow: auto; }
      .chip.quiet { padding-left: 8px; gap: 6px; }
      .looks { --column: 104px; gap: 12px; margin-bottom: 6px; }
      @container studio (max-width: 860px) {
        .page { display: flex; align-items: stretch; gap: 12px; }
        /* What a guest reaches for comes first. */
        aside.stack, .below.stack { display: contents; }
        .look, .devices { order: 1; }
        .looks { --column: 96px; }
      }
    `,
  ];
}
