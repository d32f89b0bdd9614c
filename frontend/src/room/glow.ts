import { ASPECT, type Led } from "./geometry";

/** How far light spills over each edge of the canvas, as a share of its size. */
export const SPILL = 0.25;

const RIM_ANGLES = Array.from({ length: 12 }, (_, step) => (step * Math.PI) / 6);

export interface GlowShape {
  /** The cells across the canvas and its spill. */
  width: number;
  /** How many cells each pass of the blur reaches. */
  reach: number;
  passes: number;
  /** The opacity next to an LED at full brightness. */
  strength: number;
}

/** Draws the light around the LEDs, blurred on a small canvas that the browser scales up. */
export class Glow {
  private readonly image: ImageData;
  private readonly height: number;
  private readonly light: Float32Array;
  private readonly scratch: Float32Array;
  /** For each cell that an LED lights: the cell, the LED and its share. */
  private readonly sources: Int32Array;
  private readonly cells: Int32Array;
  private readonly shares: Float32Array;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    leds: Led[],
    private readonly shape: GlowShape,
  ) {
    const { width } = shape;
    const height = Math.round(width / ASPECT);
    this.height = height;
    Object.assign(canvas, { width, height });
    this.image = new ImageData(width, height);
    this.light = new Float32Array(width * height * 3);
    this.scratch = new Float32Array(this.light.length);
    const across = width / (1 + 2 * SPILL);
    const taps = leds.flatMap((led, index) => {
      const x = (led.x + SPILL) * across - 0.5;
      const y = ((led.y + SPILL) * across) / ASPECT - 0.5;
      // A lamp that is larger than a cell glows from its rim.
      const rim = led.radius * across;
      return (rim > 1.2 ? RIM_ANGLES : [undefined]).flatMap((angle) =>
        angle === undefined
          ? this.tapsAt(x, y, index)
          : this.tapsAt(x + rim * Math.cos(angle), y + rim * Math.sin(angle), index),
      );
    });
    this.cells = Int32Array.from(taps, ({ cell }) => cell * 3);
    this.sources = Int32Array.from(taps, ({ led }) => led * 3);
    this.shares = Float32Array.from(taps, ({ share }) => share);
    // Scaled by what white would give, a lone lamp, a strip and a dense matrix glow alike.
    this.spread(new Uint8Array(leds.length * 3).fill(255));
    this.shares = this.shares.map(
      (share, at) => share && share / (this.light[this.cells[at] as number] as number),
    );
  }

  draw(colors: Uint8Array): void {
    this.spread(colors);
    const { light } = this;
    const { data } = this.image;
    const opacity = this.shape.strength * 255;
    for (let from = 0, to = 0; from < light.length; from += 3, to += 4) {
      const red = light[from] as number;
      const green = light[from + 1] as number;
      const blue = light[from + 2] as number;
      const level = Math.max(red, green, blue, 1e-5);
      data[to] = (red / level) * 255;
      data[to + 1] = (green / level) * 255;
      data[to + 2] = (blue / level) * 255;
      data[to + 3] = (opacity * 1.6 * level) / (level + 0.6);
    }
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  /** Shares a point among the four cells round it. */
  private tapsAt(x: number, y: number, led: number) {
    const { width } = this.shape;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < this.height - 1)) return [];
    const [right, down, cell] = [x % 1, y % 1, Math.floor(y) * width + Math.floor(x)];
    return [
      { led, cell, share: (1 - right) * (1 - down) },
      { led, cell: cell + 1, share: right * (1 - down) },
      { led, cell: cell + width, share: (1 - right) * down },
      { led, cell: cell + width + 1, share: right * down },
    ];
  }

  private spread(colors: Uint8Array): void {
    const { light, scratch, cells, sources, shares, height } = this;
    const { width, reach, passes } = this.shape;
    light.fill(0);
    for (let at = 0; at < cells.length; at++) {
      const share = (shares[at] as number) / 255;
      const cell = cells[at] as number;
      const led = sources[at] as number;
      for (let channel = 0; channel < 3; channel++) {
        (light[cell + channel] as number) += (colors[led + channel] as number) * share;
      }
    }
    for (let pass = 0; pass < passes; pass++) {
      blurRows(light, scratch, width, height, reach);
      blurRows(scratch, light, height, width, reach);
    }
  }
}

/** Sums each cell with its neighbours in the row, and writes the rows as columns. */
function blurRows(
  from: Float32Array,
  to: Float32Array,
  width: number,
  height: number,
  reach: number,
) {
  for (let row = 0; row < height; row++) {
    for (let channel = 0; channel < 3; channel++) {
      const source = row * width * 3 + channel;
      const target = row * 3 + channel;
      let sum = 0;
      for (let x = -reach; x < width; x++) {
        if (x + reach < width) sum += from[source + (x + reach) * 3] as number;
        if (x > reach) sum -= from[source + (x - reach - 1) * 3] as number;
        if (x >= 0) to[target + x * height * 3] = sum;
      }
    }
  }
}
