import { Dots } from "../../room/dots";
import { ASPECT, type Led, type Positions, radiusOf } from "../../room/geometry";
import { Glow } from "../../room/glow";
import { HALO, WIDEST_PX } from "../../room/room";
import type { Item } from "./arrangement";
import type { Camera } from "./camera";
import { CANVAS, over, times } from "./geometry";
import { ledsOf } from "./pieces";

const LARGEST_DOT_PX = 9;

export type Sources = Positions["devices"];

/** Some pieces' LEDs, as glow and as dots. Only new places or a new view make it work anew. */
export class LedLayer {
  private from: unknown[] = [];
  private leds: Led[] = [];
  /** For each LED, where its colour is in a frame. */
  private slots: number[] = [];
  private glow?: Glow;
  private dots?: Dots;
  private view = "";

  constructor(
    private readonly glowCanvas: HTMLCanvasElement,
    private readonly dotsCanvas: HTMLCanvasElement,
  ) {}

  /** `sources` says whose LEDs the colours are, and which of them if they were thinned out. */
  draw(items: Item[], sources: Sources, frame: Uint8Array, camera: Camera): void {
    this.glowCanvas.hidden = this.dotsCanvas.hidden = !items.length;
    if (!items.length) return;
    const from = [sources, ...items.map(({ piece }) => piece)];
    if (from.length !== this.from.length || from.some((each, at) => each !== this.from[at])) {
      this.from = from;
      this.locate(items, sources);
      this.glow = new Glow(this.glowCanvas, this.leds, HALO);
      this.view = "";
    }
    if (this.view !== camera.stamp) {
      this.view = camera.stamp;
      this.dots = this.dotsFor(camera);
    }
    const colors = new Uint8Array(this.slots.length * 3);
    for (let at = 0; at < colors.length; at++) {
      colors[at] = frame[(this.slots[(at / 3) | 0] as number) * 3 + (at % 3)] ?? 0;
    }
    this.glow?.draw(colors);
    this.dots?.draw(colors);
  }

  private locate(items: Item[], sources: Sources): void {
    let next = 0;
    const byDevice = new Map(
      sources.map((source) => {
        next += source.count;
        return [source.id, { ...source, first: next - source.count }];
      }),
    );
    [this.leds, this.slots] = [[], []];
    for (const { piece, device, start } of items) {
      const { first = 0, count = 0, kept } = byDevice.get(device.id) ?? {};
      const wire = ledsOf(piece);
      const places = [];
      for (let index = 0; index < count; index++) {
        const at = wire[(kept?.[index] ?? index) - start];
        if (!at) continue;
        places.push(over(at, CANVAS));
        this.slots.push(first + index);
      }
      const radius = radiusOf(places);
      for (const { x, y } of places) this.leds.push({ x, y, radius, device: device.id });
    }
  }

  /** Dots are drawn for the stage's own pixels, and so stay sharp at any zoom. */
  private dotsFor({ viewport, scale, toScreen }: Camera): Dots {
    const width = Math.max(viewport.x, viewport.y * ASPECT, 2);
    this.dotsCanvas.style.width = `${width}px`;
    const seen = this.leds.map((led) => {
      const { x, y } = toScreen(times(led, CANVAS));
      const radius = Math.min(led.radius * CANVAS.x * scale, LARGEST_DOT_PX) / width;
      return { x: x / width, y: (y * ASPECT) / width, radius, device: led.device };
    });
    const pixels = Math.round(Math.min(width * devicePixelRatio, WIDEST_PX));
    return new Dots(this.dotsCanvas, seen, pixels);
  }
}
