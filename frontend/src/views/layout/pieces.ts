/** A device or a segment in its place, as `get_placements` gives it. Pieces are never mutated. */

import {
  bearing,
  boxAround,
  CANVAS,
  clamp,
  cornersOf,
  distance,
  type Frame,
  inFrame,
  type Motion,
  minus,
  onCanvas,
  over,
  plus,
  times,
  turned,
  type Xy,
  xy,
} from "./geometry";
import { countOf, type Knot, knotsOf, mirrored, pointsOf, type Topology } from "./topology";

export interface Piece {
  name: string;
  topology: Topology;
  position: Xy;
  size: Xy;
  rotation: number;
  reversed: boolean;
}

export const THINNEST = 12;
const SMALLEST = 4;

function remembered<T>(work: (piece: Piece) => T): (piece: Piece) => T {
  const known = new WeakMap<Piece, T>();
  return (piece) => {
    if (!known.has(piece)) known.set(piece, work(piece));
    return known.get(piece) as T;
  };
}

export const frameOf = remembered(
  (piece): Frame => ({
    centre: times(piece.position, CANVAS),
    size: times(piece.size, CANVAS),
    angle: piece.rotation,
  }),
);

/** The LEDs on the canvas, in the order of the wire. */
export const ledsOf = remembered((piece) => {
  const frame = frameOf(piece);
  const leds = pointsOf(piece.topology, frame.size).map((unit) => inFrame(frame, unit));
  return piece.reversed ? leds.reverse() : leds;
});

/** The line that the piece follows on the canvas, in the order of the wire, if it has one. */
export const spineOf = remembered((piece): Knot[] | undefined => {
  const [frame, count] = [frameOf(piece), countOf(piece.topology)];
  const knots = knotsOf(piece.topology, frame.size)?.map(({ at, led }) => ({
    at: inFrame(frame, at),
    led: piece.reversed ? count - led : led,
  }));
  return piece.reversed ? knots?.reverse() : knots;
});

/** What is drawn around the piece or along it. */
export const outlineOf = remembered(
  (piece) => spineOf(piece)?.map(({ at }) => at) ?? cornersOf(frameOf(piece)),
);

export const boundsOf = remembered((piece) => boxAround(outlineOf(piece)));

function unit({ x, y }: Xy): Xy {
  const tidy = (value: number) => Math.round(clamp(value, 0, 1) * 1e5) / 1e5;
  return xy(tidy(x), tidy(y));
}

export function framed(piece: Piece, { centre, size, angle }: Frame): Piece {
  return {
    ...piece,
    position: unit(over(centre, CANVAS)),
    size: unit(over(xy(Math.max(size.x, SMALLEST), Math.max(size.y, SMALLEST)), CANVAS)),
    rotation: Math.round(Math.atan2(Math.sin(angle), Math.cos(angle)) * 1e6) / 1e6 + 0,
  };
}

/** Carries a piece along. It stays a rectangle, even where the motion would shear it. */
export function moved(piece: Piece, motion: Motion): Piece {
  const frame = frameOf(piece);
  const centre = motion(frame.centre);
  const tip = (side: Xy) => motion(plus(frame.centre, turned(side, frame.angle)));
  const [right, down] = [tip(xy(1, 0)), tip(xy(0, 1))];
  const size = times(frame.size, xy(distance(centre, right), distance(centre, down)));
  let angle = bearing(centre, right);
  let { topology } = piece;
  if (Math.sin(bearing(centre, down) - angle) < 0) {
    // Of the two ways to mirror, take the one that leaves it the more upright.
    const isBackward = Math.cos(angle) < 0;
    topology = mirrored(topology, isBackward ? "x" : "y");
    if (isBackward) angle += Math.PI;
  }
  return framed({ ...piece, topology }, { centre, size, angle });
}

/** Makes the piece a straight strip from one end of its shape to the other. */
export function laidStraight(piece: Piece, from: Xy, to: Xy, count: number): Piece {
  const topology: Topology = { type: "strip", count, direction: "left_to_right" };
  const size = xy(distance(from, to), THINNEST);
  const { centre } = boxAround([from, to]);
  return framed({ ...piece, topology }, { centre, size, angle: bearing(from, to) });
}

/** Gives the piece a shape that is made of points on the canvas, and the box around them. */
export function fitted(piece: Piece, points: Xy[], shape: (units: Xy[]) => Topology): Piece {
  const inside = points.map(onCanvas);
  const box = boxAround(inside);
  const size = xy(Math.max(box.size.x, THINNEST), Math.max(box.size.y, THINNEST));
  const units = inside.map((at) => unit(plus(over(minus(at, box.centre), size), xy(0.5))));
  return framed({ ...piece, topology: shape(units) }, { ...box, size });
}

/** Lays so many LEDs through some corners. */
export function laidAlong(piece: Piece, corners: Xy[], count: number, smooth = false): Piece {
  const [from, to, third] = corners;
  if (from && to && !third) return laidStraight(piece, onCanvas(from), onCanvas(to), count);
  return fitted(piece, corners, (units) => ({ type: "path", count, corners: units, smooth }));
}

export function scattered(piece: Piece, points: Xy[]): Piece {
  return fitted(piece, points, (positions) => ({ type: "custom", positions }));
}

/** Returns the points that can be dragged singly: a strip's ends and corners, or free LEDs. */
export const gripsOf = remembered((piece): Xy[] => {
  const [shape, frame] = [piece.topology, frameOf(piece)];
  const placed = (units: Xy[]) => units.map((each) => inFrame(frame, each));
  if (shape.type === "path") return placed(shape.corners);
  if (shape.type === "custom") return placed(shape.positions);
  if (shape.type !== "strip") return [];
  return placed(knotsOf(shape, frame.size)?.map(({ at }) => at) ?? []);
});

export function withGrips(piece: Piece, grips: Xy[]): Piece {
  const shape = piece.topology;
  if (shape.type === "custom") return scattered(piece, grips);
  return laidAlong(piece, grips, countOf(shape), shape.type === "path" && shape.smooth);
}
