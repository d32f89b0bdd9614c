import { css, html } from "lit";
import { EngineElement } from "../engine/element";
import { define } from "../widgets/define";
import { OnScreen } from "../widgets/on-screen";
import { Dots } from "./dots";
import "./floor-plan";
import { pullFrames } from "./frames";
import { distance, type Led, ledsOf, type Place, type Positions } from "./geometry";
import { Glow, type GlowShape, SPILL } from "./glow";

const WASH: GlowShape = { width: 96, reach: 4, passes: 3, strength: 0.27 };
export const HALO: GlowShape = { width: 200, reach: 1, passes: 2, strength: 0.5 };
export const WIDEST_PX = 1600;
const REACH = 0.04;

/**
 * Every LED glowing in its place, over the floor plan. The element's box is the canvas.
 * It asks for frames only while it can be seen, and for the next only when the last is drawn.
 */
@define("hc-room")
export class Room extends EngineElement {
  /** How many frames it has drawn. */
  frames = 0;
  private leds: Led[] = [];
  private colors = new Uint8Array();
  private dots?: Dots;
  private glows?: Glow[];
  private isPulling = false;
  private readonly onScreen = new OnScreen(this);
  private readonly resizes = new ResizeObserver(() => {
    this.dots = undefined;
    this.draw();
  });

  /** Returns the ID of the device at a place on the canvas. */
  deviceAt(place: Place): string | undefined {
    let [nearest, device]: [number, string?] = [REACH];
    for (const led of this.leds) {
      const away = distance(led, place);
      if (away < nearest) [nearest, device] = [away, led.device];
    }
    return device;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  protected override updated(): void {
    if (!this.isPulling) void this.pull();
  }

  private async pull(): Promise<void> {
    this.isPulling = true;
    let geometry = "";
    const take = async (colors: Uint8Array<ArrayBuffer>, revision: string) => {
      if (revision !== geometry) {
        const positions = await this.engine.call<Positions>("get_led_positions");
        [geometry, this.leds] = [positions.geometry, ledsOf(positions)];
        this.dots = this.glows = undefined;
      }
      this.colors = colors;
    };
    await pullFrames(
      this.engine,
      () => this.onScreen.isSeen,
      take,
      () => this.draw(),
    );
    this.isPulling = false;
  }

  private draw(): void {
    const [wash, halo, dots] = this.renderRoot.querySelectorAll("canvas");
    if (!wash || !halo || !dots || this.colors.length !== this.leds.length * 3) return;
    if (!this.dots) {
      const width = Math.min(Math.round(this.clientWidth * devicePixelRatio), WIDEST_PX);
      if (width < 2) return;
      this.dots = new Dots(dots, this.leds, width);
    }
    this.glows ??= [new Glow(wash, this.leds, WASH), new Glow(halo, this.leds, HALO)];
    for (const layer of [...this.glows, this.dots]) layer.draw(this.colors);
    this.frames++;
  }

  protected override render() {
    return html`
      <hc-floor-plan></hc-floor-plan>
      <canvas class="glow"></canvas>
      <canvas class="glow"></canvas>
      <canvas role="img" aria-label="The lights as they are now"></canvas>`;
  }

  static override styles = css`
    :host { display: block; position: relative; aspect-ratio: 4 / 3; overflow: hidden; background: var(--hc-night); }
    canvas, hc-floor-plan { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none; }
    .glow { inset: ${-100 * SPILL}%; width: ${100 + 200 * SPILL}%; height: ${100 + 200 * SPILL}%; }
  `;
}
