import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { EngineElement } from "../../engine/element";
import { Dots } from "../../room/dots";
import "../../room/floor-plan";
import { pullFrames } from "../../room/frames";
import { ASPECT, type Led, type Positions, radiusOf } from "../../room/geometry";
import { Glow, SPILL } from "../../room/glow";
import { HALO, WIDEST_PX } from "../../room/room";
import { define } from "../../widgets/define";
import { OnScreen } from "../../widgets/on-screen";
import type { Item } from "./arrangement";
import type { Editor } from "./editor";
import { CANVAS, over, times, xy } from "./geometry";
import { ledsOf, type Piece } from "./pieces";

const LARGEST_DOT_PX = 9;

/**
 * The canvas under the editor's lines: the floor plan, and every LED in its live colour.
 * Unlike in `hc-room`, the places are the editor's own, so that LEDs never trail a drag.
 */
@define("hc-layout-lamps")
export class Lamps extends EngineElement {
  @property({ attribute: false }) editor!: Editor;
  /** Changes whenever the camera moves. */
  @property() view = "";
  @property({ attribute: false }) items: Item[] = [];
  /** How many frames it has drawn. */
  frames = 0;
  private devices: Positions["devices"] = [];
  private colors: Uint8Array = new Uint8Array();
  private built?: { from: unknown[]; view: string; leds: Led[]; glow: Glow; dots?: Dots };
  private isPulling = false;
  private request = 0;
  private readonly onScreen = new OnScreen(this);
  private readonly known = new WeakMap<Piece, Led[]>();

  protected override updated(): void {
    this.drawSoon();
    if (!this.isPulling) void this.pull();
  }

  private async pull(): Promise<void> {
    this.isPulling = true;
    let geometry = "";
    const take = async (colors: Uint8Array, revision: string) => {
      // A drag changes the geometry, but not which LEDs the colours are for.
      if (revision !== geometry && !this.editor.isHeld) {
        ({ geometry, devices: this.devices } =
          await this.engine.call<Positions>("get_led_positions"));
      }
      this.colors = colors;
      this.drawSoon();
    };
    await pullFrames(this.engine, () => this.onScreen.isSeen, take);
    this.isPulling = false;
  }

  private drawSoon(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  private ledsIn({ piece, device }: Item): Led[] {
    let leds = this.known.get(piece);
    if (!leds) {
      const places = ledsOf(piece).map((at) => over(at, CANVAS));
      const radius = radiusOf(places);
      leds = places.map(({ x, y }) => ({ x, y, radius, device: device.id }));
      this.known.set(piece, leds);
    }
    return leds;
  }

  /** Returns the LEDs that the colours are for. */
  private listed(): Led[] {
    const wires = new Map<string, Led[]>();
    for (const item of this.items) {
      wires.set(item.device.id, (wires.get(item.device.id) ?? []).concat(this.ledsIn(item)));
    }
    return this.devices.flatMap(({ id, count, kept }) => {
      const wire = wires.get(id) ?? [];
      return kept ? kept.flatMap((led) => wire[led] ?? []) : wire.slice(0, count);
    });
  }

  private draw(): void {
    const [glow, dots] = this.renderRoot.querySelectorAll("canvas");
    if (!glow || !dots) return;
    const from = [this.items, this.devices];
    if (!this.built || this.built.from.some((each, index) => each !== from[index])) {
      const leds = this.listed();
      this.built = { from, view: "", leds, glow: new Glow(glow, leds, HALO) };
    }
    const { built, colors } = this;
    if (colors.length !== built.leds.length * 3) return;
    if (built.view !== this.view) {
      built.view = this.view;
      built.dots = this.dotsOn(dots, built.leds);
    }
    built.glow.draw(colors);
    built.dots?.draw(colors);
    this.frames++;
  }

  /** Dots are drawn for the stage's own pixels, and so stay sharp at any zoom. */
  private dotsOn(canvas: HTMLCanvasElement, leds: Led[]): Dots {
    const { viewport, scale, toScreen } = this.editor.camera;
    const width = Math.max(viewport.x, viewport.y * ASPECT, 2);
    canvas.style.width = `${width}px`;
    const seen = leds.map((led) => {
      const { x, y } = toScreen(times(led, CANVAS));
      const radius = Math.min(led.radius * CANVAS.x * scale, LARGEST_DOT_PX) / width;
      return { x: x / width, y: (y * ASPECT) / width, radius, device: led.device };
    });
    return new Dots(canvas, seen, Math.round(Math.min(width * devicePixelRatio, WIDEST_PX)));
  }

  protected override render() {
    const { scale, toScreen } = this.editor.camera;
    const [corner, size] = [toScreen(xy(0)), times(CANVAS, xy(scale))];
    const box = { left: corner.x, top: corner.y, width: size.x, height: size.y };
    const style = Object.fromEntries(Object.entries(box).map(([key, px]) => [key, `${px}px`]));
    return html`
      <div class="board" style=${styleMap(style)}>
        <hc-floor-plan></hc-floor-plan>
        <canvas class="glow"></canvas>
      </div>
      <canvas></canvas>`;
  }

  static override styles = css`
    :host { pointer-events: none; }
    :host, .board, canvas, hc-floor-plan { position: absolute; inset: 0; }
    .board {
      background: radial-gradient(#ffffff24 1px, transparent 1.2px) 0 0 / 6.25% 8.333% var(--hc-night);
      box-shadow: 0 0 0 1px #ffffff26;
    }
    .glow { inset: ${-100 * SPILL}%; width: ${100 + 200 * SPILL}%; height: ${100 + 200 * SPILL}%; }
  `;
}
