/** Turning a piece into another shape, and splitting and joining pieces. */

import {
  between,
  boxAround,
  CANVAS,
  clamp,
  distance,
  distanceToStep,
  inFrame,
  least,
  type Xy,
  xy,
} from "./geometry";
import {
  framed,
  frameOf,
  gripsOf,
  laidAlong,
  laidStraight,
  ledsOf,
  type Piece,
  scattered,
  spineOf,
} from "./pieces";
import { alongKnots, countOf, type Loop, MOST_CORNERS, SIDES, type Topology } from "./topology";

export type Kind = "strip" | "matrix" | "ring" | "perimeter_loop" | "custom";

/** More points than this would not fit in one request. */
export const MOST_FREE_POINTS = 20_000;
export const MOST_SEGMENTS = 256;
const CURVE_SPANS = 10;
const TOUCHING = 1;

export function divisors(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index + 1).filter((by) => count % by === 0);
}

export function reshaped(piece: Piece, kind: Kind): Piece {
  const [frame, count] = [frameOf(piece), countOf(piece.topology)];
  const isFlat = Math.min(frame.size.x, frame.size.y) < 30;
  const longest = Math.max(frame.size.x, frame.size.y);
  const side = clamp(isFlat ? longest / 3 : longest, 60, CANVAS.y);
  const sized = (topology: Topology, size: Xy) =>
    framed({ ...piece, topology }, { ...frame, size, angle: isFlat ? 0 : frame.angle });
  const winding = { start_corner: "top_left", direction: "clockwise" };
  switch (kind) {
    case "strip":
      return laidStraight(piece, inFrame(frame, xy(0, 0.5)), inFrame(frame, xy(1, 0.5)), count);
    case "custom":
      return scattered(piece, inShapeOrder(piece, ledsOf(piece)));
    case "ring": {
      const ring = { count, start_angle: -Math.PI / 2, direction: "clockwise", radius: 1 };
      return sized({ type: kind, ...ring }, xy(side));
    }
    case "matrix": {
      const height = divisors(count).findLast((rows) => rows * rows <= count) ?? 1;
      const grid = { width: count / height, height, serpentine: false, start_corner: "top_left" };
      return sized({ type: kind, ...grid }, xy(side, (side * height) / grid.width));
    }
    case "perimeter_loop": {
      const upright = Math.round((count * 9) / 50);
      const top = Math.ceil(count / 2 - upright);
      const sides = { top, right: upright, bottom: count - top - 2 * upright, left: upright };
      return sized({ type: kind, ...sides, ...winding }, xy(side, (side * 9) / 16));
    }
  }
}

/** Gives a matrix so many rows, with square cells over the same area. */
export function withRows(piece: Piece, rows: number): Piece {
  const [frame, shape] = [frameOf(piece), piece.topology];
  if (shape.type !== "matrix") return piece;
  const width = countOf(shape) / rows;
  const pitch = Math.sqrt((frame.size.x * frame.size.y) / countOf(shape));
  const cell = Math.min(pitch, CANVAS.x / width, CANVAS.y / rows);
  const topology = { ...shape, width, height: rows };
  return framed({ ...piece, topology }, { ...frame, size: xy(width * cell, rows * cell) });
}

/** Sets one side's LEDs. The last sides make up the difference, so that they can be typed in turn. */
export function withSide(loop: Loop, side: (typeof SIDES)[number], leds: number): Loop {
  const result = { ...loop, [side]: clamp(Math.round(leds), 0, countOf(loop)) };
  for (const other of SIDES.toReversed().filter((each) => each !== side)) {
    result[other] = Math.max(result[other] + countOf(loop) - countOf(result), 0);
  }
  return result;
}

function inShapeOrder(piece: Piece, wired: Xy[]): Xy[] {
  return piece.reversed ? wired.toReversed() : wired;
}

function isCurved({ topology }: Piece): boolean {
  return topology.type === "ring" || (topology.type === "path" && topology.smooth);
}

/** Returns the LEDs from `start` up to `stop` of a piece's wire, where they are. */
function sliced(piece: Piece, start: number, stop: number): Piece {
  const [knots, count] = [spineOf(piece), stop - start];
  if (!knots) return scattered(piece, inShapeOrder(piece, ledsOf(piece).slice(start, stop)));
  const spans = Math.max(CURVE_SPANS, gripsOf(piece).length);
  const inner = isCurved(piece)
    ? Array.from({ length: spans - 2 }, (_, span) => start + (count * (span + 1)) / (spans - 1))
    : knots.map(({ led }) => led).filter((led) => led > start + 0.01 && led < stop - 0.01);
  // A side without LEDs makes two knots after the same LED. The slice starts at the second.
  const corners = alongKnots(knots, [start + 1e-9, ...new Set(inner), stop]);
  return laidAlong(piece, inShapeOrder(piece, corners), count, isCurved(piece));
}

/** Cuts a piece after each of some rising numbers of LEDs. */
export function split(piece: Piece, cuts: number[]): Piece[] {
  const stops = [...cuts, countOf(piece.topology)];
  return stops.map((stop, index) => sliced(piece, stops[index - 1] ?? 0, stop));
}

/** Returns after which LEDs a piece turns a sharp corner. */
export function cornerCuts(piece: Piece): number[] {
  const leds = isCurved(piece) ? [] : (spineOf(piece) ?? []).map(({ led }) => Math.round(led));
  return [...new Set(leds)].filter((led) => led > 0 && led < countOf(piece.topology));
}

/** Makes one piece of some that follow each other on the wire. */
export function joined(pieces: Piece[]): Piece {
  const whole = { ...(pieces[0] as Piece), reversed: pieces.every((each) => each.reversed) };
  const leds = pieces.flatMap(ledsOf);
  if (!pieces.every(spineOf)) {
    if (leds.length <= MOST_FREE_POINTS) return scattered(whole, inShapeOrder(whole, leds));
    const box = boxAround(leds);
    return laidStraight(whole, inFrame(box, xy(0, 0.5)), inFrame(box, xy(1, 0.5)), leds.length);
  }
  const corners: Xy[] = [];
  for (const piece of pieces) {
    const grips = inShapeOrder(piece, gripsOf(piece));
    const [first, ...rest] = grips.length ? grips : (spineOf(piece) ?? []).map(({ at }) => at);
    const last = corners.at(-1);
    const meets = last && first && distance(last, first) < 8 * TOUCHING;
    if (meets) corners.pop();
    corners.push(meets ? between(last, first) : (first as Xy), ...rest);
  }
  const smooth = pieces.every(isCurved);
  return laidAlong(whole, inShapeOrder(whole, simplified(corners, smooth)), leds.length, smooth);
}

/** Drops the corners that change nothing, and then the slightest until few enough are left. */
function simplified(corners: Xy[], smooth: boolean): Xy[] {
  const kept = [...corners];
  for (;;) {
    const bends = kept.map((at, index) => {
      const [before, after] = [kept[index - 1], kept[index + 1]];
      return before && after ? distanceToStep(at, [before, after]) : Infinity;
    });
    const [slightest, bend] = least(bends, (each) => each);
    if (kept.length <= MOST_CORNERS && (smooth || bend > TOUCHING)) return kept;
    kept.splice(slightest, 1);
  }
}

/** Gives each of several pieces a name of its own, and a lone piece none. */
export function named(pieces: Piece[]): Piece[] {
  if (pieces.length === 1) return pieces.map((piece) => ({ ...piece, name: "" }));
  const taken = new Set(pieces.map(({ name }) => name.toLowerCase()));
  const used = new Set([""]);
  return pieces.map((piece, index) => {
    let { name } = piece;
    if (used.has(name.toLowerCase())) {
      let number = index + 1;
      while (taken.has(`segment ${number}`)) number++;
      name = `Segment ${number}`;
    }
    taken.add(name.toLowerCase());
    used.add(name.toLowerCase());
    return name === piece.name ? piece : { ...piece, name };
  });
}
