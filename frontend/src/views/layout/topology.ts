/** The engine's topologies. Their points are worked out here too, so that a drag needs no reply. */

import { type Axis, between, distance, pairs, SQUARE, times, type Xy, xy } from "./geometry";

export const CORNERS = ["top_left", "top_right", "bottom_right", "bottom_left"];
export const SIDES = ["top", "right", "bottom", "left"] as const;
export const MOST_CORNERS = 256;
const CURVE_STEPS = 16;
const RING_STEPS = 64;

export type Ring = {
  type: "ring";
  count: number;
  start_angle: number;
  direction: string;
  radius: number;
};
export type Matrix = {
  type: "matrix";
  width: number;
  height: number;
  serpentine: boolean;
  start_corner: string;
};
export type Loop = Record<(typeof SIDES)[number], number> & {
  type: "perimeter_loop";
  start_corner: string;
  direction: string;
};
export type Topology =
  | { type: "strip"; count: number; direction: string }
  | { type: "path"; count: number; corners: Xy[]; smooth: boolean }
  | { type: "concentric_rings"; rings: Ring[] }
  | { type: "custom"; positions: Xy[] }
  | { type: "point" }
  | Matrix
  | Ring
  | Loop;

/** A vertex of the line that a strip follows, after so many of its LEDs. */
export interface Knot {
  at: Xy;
  led: number;
}

export function countOf(shape: Topology): number {
  switch (shape.type) {
    case "matrix":
      return shape.width * shape.height;
    case "perimeter_loop":
      return shape.top + shape.right + shape.bottom + shape.left;
    case "concentric_rings":
      return shape.rings.reduce((sum, ring) => sum + ring.count, 0);
    case "custom":
      return shape.positions.length;
    case "point":
      return 1;
    default:
      return shape.count;
  }
}

const range = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));

function onRing(ring: Ring, turns: number): Xy {
  const angle = ring.start_angle + turns * Math.PI * (ring.direction === "clockwise" ? 2 : -2);
  return xy(0.5 + (Math.cos(angle) * ring.radius) / 2, 0.5 + (Math.sin(angle) * ring.radius) / 2);
}

function curve(corners: Xy[]): Xy[] {
  return range((corners.length - 1) * CURVE_STEPS + 1, (step) => {
    const [span, t] = [Math.floor(step / CURVE_STEPS), (step % CURVE_STEPS) / CURVE_STEPS];
    const weights = [
      ((2 - t) * t - 1) * t,
      (3 * t - 5) * t * t + 2,
      ((4 - 3 * t) * t + 1) * t,
      (t - 1) * t * t,
    ];
    const point = xy(0);
    weights.forEach((weight, index) => {
      const corner = corners[Math.min(Math.max(span + index - 1, 0), corners.length - 1)] as Xy;
      point.x += (corner.x * weight) / 2;
      point.y += (corner.y * weight) / 2;
    });
    return point;
  });
}

function loopKnots(loop: Loop): Knot[] {
  const first = CORNERS.indexOf(loop.start_corner);
  const isClockwise = loop.direction === "clockwise";
  let led = 0;
  return range(5, (step) => {
    const corner = (first + (isClockwise ? step : 4 - step)) % 4;
    if (step) led += loop[SIDES[isClockwise ? (corner + 3) % 4 : corner] ?? "top"];
    return { at: SQUARE[corner] as Xy, led };
  });
}

/** Returns the line through a shape's LEDs in its unit square, if it is laid from one strip. */
export function knotsOf(shape: Topology, size: Xy): Knot[] | undefined {
  switch (shape.type) {
    case "strip": {
      const ends = shape.direction.includes("left")
        ? [xy(0, 0.5), xy(1, 0.5)]
        : [xy(0.5, 0), xy(0.5, 1)];
      if (/^(right|bottom)/.test(shape.direction)) ends.reverse();
      return ends.map((at, index) => ({ at, led: index * shape.count }));
    }
    case "path": {
      const line = shape.smooth ? curve(shape.corners) : shape.corners;
      let length = 0;
      const gone = line.map((at, index) => {
        length += distance(times(at, size), times(line[index - 1] ?? at, size));
        return length;
      });
      return line.map((at, i) => ({ at, led: ((gone[i] ?? 0) / (length || 1)) * shape.count }));
    }
    case "ring":
      return range(RING_STEPS + 1, (step) => ({
        at: onRing(shape, step / RING_STEPS - 0.5 / (shape.count || 1)),
        led: (step / RING_STEPS) * shape.count,
      }));
    case "perimeter_loop":
      return loopKnots(shape);
    default:
      return undefined;
  }
}

/** Returns the places on a line after some rising numbers of LEDs. */
export function alongKnots(knots: Knot[], leds: number[]): Xy[] {
  const steps = pairs(knots).filter(([from, to]) => to.led > from.led);
  let step = 0;
  return leds.map((led) => {
    while (step < steps.length - 1 && (steps[step]?.[1].led ?? 0) < led) step++;
    const [from, to] = steps[step] ?? [];
    if (!from || !to) return knots[0]?.at as Xy;
    return between(from.at, to.at, (led - from.led) / (to.led - from.led));
  });
}

/** Returns each LED's place in a unit square that will be stretched to `size`. */
export function pointsOf(shape: Topology, size: Xy): Xy[] {
  switch (shape.type) {
    case "matrix":
      return range(countOf(shape), (index) => {
        const row = Math.floor(index / shape.width);
        const [x, y] = [((index % shape.width) + 0.5) / shape.width, (row + 0.5) / shape.height];
        const isBack = (shape.serpentine && row % 2 === 1) !== shape.start_corner.includes("right");
        return xy(isBack ? 1 - x : x, shape.start_corner.includes("bottom") ? 1 - y : y);
      });
    case "ring":
      return range(shape.count, (index) => onRing(shape, index / shape.count));
    case "concentric_rings":
      return shape.rings.flatMap((ring) => pointsOf(ring, size));
    case "custom":
      return shape.positions;
    case "point":
      return [xy(0.5)];
    default:
      return alongKnots(
        knotsOf(shape, size) ?? [],
        range(countOf(shape), (index) => index + 0.5),
      );
  }
}

/** Returns the shape's mirror image along an axis. */
export function mirrored(shape: Topology, axis: Axis): Topology {
  const [near, far] = axis === "x" ? (["left", "right"] as const) : (["top", "bottom"] as const);
  const word = (text: string) =>
    text.replace(/left|right|top|bottom/g, (side) => ({ [near]: far, [far]: near })[side] ?? side);
  const point = (at: Xy) => ({ ...at, [axis]: 1 - at[axis] });
  const winding = (text: string) => (text === "clockwise" ? "counter_clockwise" : "clockwise");
  const ring = (each: Ring): Ring => ({
    ...each,
    start_angle: ((axis === "x" ? Math.PI : 0) - each.start_angle) % (2 * Math.PI),
    direction: winding(each.direction),
  });
  switch (shape.type) {
    case "strip":
      return { ...shape, direction: word(shape.direction) };
    case "path":
      return { ...shape, corners: shape.corners.map(point) };
    case "custom":
      return { ...shape, positions: shape.positions.map(point) };
    case "matrix":
      return { ...shape, start_corner: word(shape.start_corner) };
    case "ring":
      return ring(shape);
    case "concentric_rings":
      return { ...shape, rings: shape.rings.map(ring) };
    case "perimeter_loop": {
      const sides = { [near]: shape[far], [far]: shape[near] };
      const start_corner = word(shape.start_corner);
      return { ...shape, ...sides, start_corner, direction: winding(shape.direction) };
    }
    default:
      return shape;
  }
}
