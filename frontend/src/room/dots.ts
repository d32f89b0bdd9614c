import { ASPECT, type Led } from "./geometry";

const SMALLEST_RADIUS_PX = 1.1;
/** An LED that is off is still a faint grey dot. */
const UNLIT = 38;
/** How far the brightest LEDs go towards white, as they do to an eye. */
const GLARE = 0.42;

/** Draws each LED as a sharp dot. Which pixels are whose is worked out once. */
export class Dots {
  private readonly image: ImageData;
  private readonly pixels: Uint32Array;
  private readonly packed: Uint32Array;
  /** For each covered pixel: its offset, its LED, and its alpha in the top byte. */
  private readonly covered: Int32Array;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    leds: Led[],
    width: number,
  ) {
    const height = Math.round(width / ASPECT);
    Object.assign(canvas, { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.packed = new Uint32Array(leds.length);
    const covered: number[] = [];
    // A pixel's last entry is its strongest, so that dots which overlap form a smooth line.
    const strongest = this.pixels;
    leds.forEach((led, index) => {
      const radius = Math.max(led.radius * width, SMALLEST_RADIUS_PX);
      const [x, y] = [led.x * width - 0.5, led.y * height - 0.5];
      for (const row of around(y, radius, height)) {
        for (const column of around(x, radius, width)) {
          const alpha = Math.min(radius + 0.5 - Math.hypot(column - x, row - y), 1) * 255;
          const offset = row * width + column;
          if (alpha < Math.max(strongest[offset] as number, 1)) continue;
          strongest[offset] = alpha;
          covered.push(offset, index, alpha << 24);
        }
      }
    });
    this.covered = Int32Array.from(covered);
  }

  draw(colors: Uint8Array): void {
    const { packed, pixels, covered } = this;
    for (let led = 0; led < packed.length; led++) {
      const red = colors[led * 3] as number;
      const green = colors[led * 3 + 1] as number;
      const blue = colors[led * 3 + 2] as number;
      const level = Math.max(red, green, blue) / 255;
      // A screen is far dimmer than an LED, so faint colours are lifted.
      const lifted = Math.sqrt(level);
      const base = UNLIT * (1 - lifted) ** 2 + 255 * GLARE * level ** 2;
      const gain = level && (lifted * (255 - base)) / level / 255;
      packed[led] =
        (base + red * gain) | ((base + green * gain) << 8) | ((base + blue * gain) << 16);
    }
    for (let at = 0; at < covered.length; at += 3) {
      pixels[covered[at] as number] =
        (packed[covered[at + 1] as number] as number) | (covered[at + 2] as number);
    }
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0);
  }
}

/** The pixels along one axis that a dot may touch. */
function around(centre: number, radius: number, size: number): number[] {
  const pixels = [];
  const last = Math.min(centre + radius + 0.5, size - 1);
  for (let at = Math.max(Math.ceil(centre - radius - 0.5), 0); at <= last; at++) pixels.push(at);
  return pixels;
}
