import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import { EngineElement } from "../../engine/element";
import "../../room/floor-plan";
import { pullFrames } from "../../room/frames";
import type { Positions } from "../../room/geometry";
import { SPILL } from "../../room/glow";
import { define } from "../../widgets/define";
import { OnScreen } from "../../widgets/on-screen";
import type { Item } from "./arrangement";
import type { Editor } from "./editor";
import { CANVAS, times, xy } from "./geometry";
import { LedLayer, type Sources } from "./led-layer";

/**
 * The canvas under the editor's lines: the floor plan, and every LED in its live colour.
 * Unlike in `hc-room`, the places are the editor's own, so that LEDs never trail a drag.
 */
@define("hc-layout-lamps")
export class Lamps extends EngineElement {
  @property({ attribute: false }) editor!: Editor;
  /** These two change whenever the camera or a piece moves. */
  @property() view = "";
  @property({ attribute: false }) items: Item[] = [];
  /** How many frames it has drawn. */
  frames = 0;
  private devices: Sources = [];
  private colors: Uint8Array = new Uint8Array();
  private layers?: LedLayer[];
  private isPulling = false;
  private request = 0;
  private readonly onScreen = new OnScreen(this);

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

  /** What is being dragged has a layer of its own, so that the rest is not worked out again. */
  private draw(): void {
    const { editor, devices, colors } = this;
    const [glow, heldGlow, dots, heldDots] = this.renderRoot.querySelectorAll("canvas");
    if (!glow || !heldGlow || !dots || !heldDots) return;
    this.layers ??= [new LedLayer(glow, dots), new LedLayer(heldGlow, heldDots)];
    this.layers.forEach((layer, index) => {
      const items = editor.items.filter(
        (item) => (editor.isHeld && editor.has(item)) === index > 0,
      );
      layer.draw(items, devices, colors, editor.camera);
    });
    this.frames++;
  }

  protected override render() {
    const { scale, toScreen } = this.editor.camera;
    const [corner, size] = [toScreen(xy(0)), times(CANVAS, xy(scale))];
    const box = { left: corner.x, top: corner.y, width: size.x, height: size.y };
    const style = Object.fromEntries(Object.entries(box).map(([key, px]) => [key, `${px}px`]));
    return html`
      <div class="board" style=${styleMap(style)}>
        <hc-floor-plan></hc-floor-plan>
        <canvas class="glow"></canvas><canvas class="glow"></canvas>
      </div>
      <canvas></canvas><canvas></canvas>`;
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
