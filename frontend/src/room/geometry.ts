/** The canvas is 4 wide and 3 high. */
export const ASPECT = 4 / 3;

const LARGEST_RADIUS = 0.0075;
const LAMP_RADIUS = 0.016;
const SHARE_OF_SPACING = 0.34;

export interface Positions {
  geometry: string;
  devices: { id: string; count: number; kept?: number[] }[];
  positions: string;
}

export interface Led {
  /** From 0 to 1 across the canvas. */
  x: number;
  y: number;
  /** As a share of the canvas's width. */
  radius: number;
  device: string;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Returns the LEDs of `get_led_positions`, each as large as its neighbours leave room for. */
export function ledsOf({ devices, positions }: Positions): Led[] {
  const numbers = new Float32Array(fromBase64(positions).buffer);
  let next = 0;
  return devices.flatMap(({ id, count }) => {
    const places = Array.from({ length: count }, () => ({
      x: numbers[next++] as number,
      y: numbers[next++] as number,
    }));
    const radius = radiusOf(places);
    return places.map((place) => ({ ...place, radius, device: id }));
  });
}

/** Returns how large the LEDs of one device are drawn. */
export function radiusOf(places: Place[]): number {
  const gaps = places
    .slice(1)
    .map((place, index) => distance(place, places[index] as Place))
    .filter((gap) => gap > 0)
    .sort((a, b) => a - b);
  const spacing = gaps[gaps.length >> 1];
  return spacing ? Math.min(spacing * SHARE_OF_SPACING, LARGEST_RADIUS) : LAMP_RADIUS;
}

export type Place = Pick<Led, "x" | "y">;

/** As a share of the canvas's width. */
export function distance(a: Place, b: Place): number {
  return Math.hypot(a.x - b.x, (a.y - b.y) / ASPECT);
}
