/** Plane geometry, in the canvas's true proportions: 640 by 480, with y downward. */

export interface Xy {
  x: number;
  y: number;
}

/** A rectangle by its centre, turned clockwise by `angle`. */
export interface Frame {
  centre: Xy;
  size: Xy;
  angle: number;
}

export type Axis = keyof Xy;
/** An affine map of the plane. */
export type Motion = (point: Xy) => Xy;

export const CANVAS: Xy = { x: 640, y: 480 };
export const AXES: Axis[] = ["x", "y"];
export const DEGREE = Math.PI / 180;

export const xy = (x: number, y = x): Xy => ({ x, y });
export const plus = (a: Xy, b: Xy) => xy(a.x + b.x, a.y + b.y);
export const minus = (a: Xy, b: Xy) => xy(a.x - b.x, a.y - b.y);
export const times = (a: Xy, b: Xy) => xy(a.x * b.x, a.y * b.y);
export const over = (a: Xy, b: Xy) => xy(a.x / b.x, a.y / b.y);
export const between = (a: Xy, b: Xy, share = 0.5) => plus(a, times(minus(b, a), xy(share)));
export const distance = (a: Xy, b: Xy) => Math.hypot(a.x - b.x, a.y - b.y);
export const bearing = (from: Xy, to: Xy) => Math.atan2(to.y - from.y, to.x - from.x);
export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);
export const onCanvas = (at: Xy) => xy(clamp(at.x, 0, CANVAS.x), clamp(at.y, 0, CANVAS.y));

export function turned({ x, y }: Xy, angle: number): Xy {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return xy(x * cos - y * sin, x * sin + y * cos);
}

/** Returns where a point of the frame's unit square lies. */
export function inFrame(frame: Frame, unit: Xy): Xy {
  return plus(frame.centre, turned(times(minus(unit, xy(0.5)), frame.size), frame.angle));
}

export const SQUARE = [xy(0, 0), xy(1, 0), xy(1, 1), xy(0, 1)];

export function cornersOf(frame: Frame): Xy[] {
  return SQUARE.map((unit) => inFrame(frame, unit));
}

export function boxAround(points: Xy[]): Frame {
  const [low, high] = [xy(Infinity), xy(-Infinity)];
  for (const point of points) {
    for (const axis of AXES) {
      low[axis] = Math.min(low[axis], point[axis]);
      high[axis] = Math.max(high[axis], point[axis]);
    }
  }
  return { centre: between(low, high), size: minus(high, low), angle: 0 };
}

export function contains(frame: Frame, point: Xy, margin = 0): boolean {
  const local = turned(minus(point, frame.centre), -frame.angle);
  return AXES.every((axis) => Math.abs(local[axis]) <= frame.size[axis] / 2 + margin);
}

export function pairs<T>(items: T[]): [T, T][] {
  return items.slice(1).map((item, index) => [items[index] as T, item]);
}

/** Returns the index of the item with the least cost, and that cost. */
export function least<T>(items: T[], cost: (item: T) => number): [number, number] {
  let best: [number, number] = [-1, Infinity];
  items.forEach((item, index) => {
    const each = cost(item);
    if (each < best[1]) best = [index, each];
  });
  return best;
}

export function distanceToStep(point: Xy, [from, to]: [Xy, Xy]): number {
  const along = turned(minus(point, from), -bearing(from, to));
  return Math.hypot(along.x - clamp(along.x, 0, distance(from, to)), along.y);
}

export function shift(by: Xy): Motion {
  return (point) => plus(point, by);
}

export function turn(angle: number, pivot: Xy): Motion {
  return (point) => plus(pivot, turned(minus(point, pivot), angle));
}

/** Stretches along axes that are turned by `angle`. A negative factor mirrors. */
export function stretch(factor: Xy, pivot: Xy, angle = 0): Motion {
  return (point) => plus(pivot, turned(times(turned(minus(point, pivot), -angle), factor), angle));
}
