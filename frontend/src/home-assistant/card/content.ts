import { mdiLedStripVariant, mdiLedStripVariantOff } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { favorites } from "../../engine/library";
import { status } from "../../engine/showing";
import type { Named } from "../../engine/types";
import "../../room/room";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import "../../widgets/slider";
import "../../widgets/surface";
import "../../widgets/switch";
import "../../widgets/thumbnail";
import "./brightness";
import type { CardConfig, Part } from "./config";
import { heldDevices } from "./holders";
import "./music";

const SLIDERS = { speed: "Speed", intensity: "Intensity" } as const;

/** What the card shows once its engine has answered. */
@define("hc-card-content")
export class Content extends EngineElement {
  @property({ attribute: false }) config: CardConfig = {};

  private get isLocked(): boolean {
    return !this.engine.online || !this.engine.can("control");
  }

  /** The showing look, without the tuned controls that its name carries. */
  private get lookName(): string | undefined {
    return this.lights.output.light.effect?.replace(/ \((mix \w+|\w+=.*)\)$/, "");
  }

  private setLight(change: object): Promise<unknown> {
    return this.act("set_light", change);
  }

  protected override render() {
    const { light, audio } = this.lights.output;
    const { online } = this.engine;
    const isLit = light.on && online;
    const part = (name: Part, render: () => unknown) =>
      this.config[name] === false ? nothing : render();
    const isMusic = online && (audio.state === "listening" || audio.state === "no_signal");
    const isAnyHeld = online && heldDevices(this.lights).length > 0;
    return html`
      ${part("show_preview", () => html`<div class="stage" ?inert=${!online}><hc-room></hc-room></div>`)}
      <div class="stack body" style="--tint: ${isLit ? "var(--state-light-active-color, #ffc107)" : "var(--state-inactive-color, #9e9e9e)"}">
        ${this.renderHeading(isLit)}
        ${part(
          "show_brightness",
          () => html`<hc-card-brightness .value=${isLit ? light.brightness : 0} ?disabled=${this.isLocked}
            .set=${(level: number) => this.setLight(level ? { on: true, brightness: level } : { on: false })}></hc-card-brightness>`,
        )}
        ${part("show_favorites", () => this.renderFavorites(isLit))}
        ${part("show_scenes", () => this.renderScenes(isLit))}
        ${part("show_controls", () => this.renderSliders())}
        ${part("show_audio", () => (isMusic ? html`<hc-card-music></hc-card-music>` : nothing))}
        ${part("show_devices", () => (isAnyHeld ? html`<hc-card-holders></hc-card-holders>` : nothing))}
      </div>`;
  }

  private renderHeading(isLit: boolean) {
    const { brightness } = this.lights.output.light;
    const lit = [this.lookName, `${Math.round(brightness)}%`].filter(Boolean).join(" · ");
    const dark = this.engine.online ? "Off" : "Unavailable";
    return html`
      <header class="row">
        <span class="emblem">${icon(isLit ? mdiLedStripVariant : mdiLedStripVariantOff)}</span>
        <div class="grow">
          <h2 class="truncate">${this.config.name || "Hypercolor"}</h2>
          <p class="truncate" role="status">${isLit ? lit : dark}</p>
        </div>
        <hc-switch title="Power" .value=${isLit} ?disabled=${this.isLocked} .set=${(on: boolean) => this.setLight({ on })}></hc-switch>
      </header>`;
  }

  private renderFavorites(isLit: boolean) {
    const looks = favorites(this.engine);
    if (looks?.length === 0 && this.engine.can("admin")) {
      return html`<p class="small muted">Effects that you mark as favourites in the <a href="/hypercolor#/effects">Studio</a> appear here.</p>`;
    }
    if (!looks?.length) return nothing;
    const tile = ({ id, name }: Named) => html`
      <button class="plain" title=${name} aria-pressed=${isLit && name === this.lookName} ?disabled=${this.isLocked}
        @click=${() => this.setLight({ effect: id })}>
        <hc-thumbnail .effect=${id}></hc-thumbnail><span class="truncate">${name}</span>
      </button>`;
    return html`<div class="favorites" role="group" aria-label="Favourites">${looks.map(tile)}</div>`;
  }

  private renderScenes(isLit: boolean) {
    const scenes = Object.entries(this.lights.scenes);
    if (!scenes.length) return nothing;
    const active = status(this.engine)?.scene.id;
    const chip = ([id, { name }]: [string, { name: string }]) => html`
      <button class="chip" aria-pressed=${isLit && id === active} ?disabled=${this.isLocked}
        @click=${() => this.act("turn_on_scene", { name: id })}><span class="truncate">${name}</span></button>`;
    return html`<div class="scenes row wrap" role="group" aria-label="Scenes">${scenes.map(chip)}</div>`;
  }

  private renderSliders() {
    const { controls } = this.lights.output;
    const keys = (["speed", "intensity"] as const).filter((key) => controls[key] !== null);
    if (!keys.length) return nothing;
    return html`
      <div class="sliders">
        ${keys.map(
          (
            key,
          ) => html`<hc-slider label=${SLIDERS[key]} .value=${controls[key]} ?disabled=${this.isLocked}
            .set=${(value: number) => this.setLight({ controls: { [key]: value } })}></hc-slider>`,
        )}
      </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; height: 100%; overflow: hidden auto; scrollbar-width: thin; }
      .stage {
        container-type: size; display: grid; place-items: center; flex: 1 1 auto; width: 100%;
        min-height: 96px; max-height: 60vh; aspect-ratio: 16 / 10; overflow: hidden; background: var(--hc-night);
      }
      [inert] hc-room { filter: grayscale(1); opacity: 0.4; }
      hc-room { width: min(100cqw, 100cqh * 4 / 3); overflow: visible; }
      .body { container-type: inline-size; flex: none; padding: 10px 12px 12px; }
      header.row { gap: 10px; }
      h2 { font-size: 14px; font-weight: var(--ha-font-weight-medium, 500); letter-spacing: 0.1px; }
      header p { font-size: 12px; letter-spacing: 0.4px; }
      .emblem { display: grid; place-items: center; flex: none; width: 36px; height: 36px; border-radius: 50%; color: var(--tint); background: color-mix(in srgb, var(--tint) 20%, transparent); }
      .emblem svg.icon { width: 24px; height: 24px; }
      @container (max-width: 200px) { .emblem { display: none; } }
      .favorites { display: grid; grid-template-columns: repeat(auto-fit, minmax(76px, 1fr)); gap: 8px; }
      .favorites button { flex-direction: column; align-items: stretch; gap: 4px; min-width: 0; padding: 0; background: none; font-size: 12px; font-weight: 400; }
      .favorites hc-thumbnail { height: 56px; aspect-ratio: auto; border-radius: 10px; overflow: hidden; }
      .favorites [aria-pressed="true"] { color: var(--hc-accent); font-weight: 500; }
      .favorites [aria-pressed="true"] hc-thumbnail { outline: 2px solid var(--hc-accent); outline-offset: 1px; }
      .scenes { max-height: 132px; overflow: hidden auto; scrollbar-width: thin; }
      .sliders { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 4px 16px; margin-bottom: -4px; padding: 0 4px; }
    `,
  ];
}
