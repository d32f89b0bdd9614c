/** Lining things up: while they are dragged, and on request. */

import {
  AXES,
  type Axis,
  boxAround,
  CANVAS,
  DEGREE,
  type Frame,
  least,
  shift,
  type Xy,
  xy,
} from "./geometry";
import { boundsOf, gripsOf, moved, outlineOf, type Piece } from "./pieces";

/** Upright lines by their x, and level ones by their y. */
export type Lines = Record<Axis, number[]>;
export type Guides = Partial<Xy>;

/** Returns the corners and the middle of an upright box. */
export function marksOf({ centre, size }: Frame): Xy[] {
  return [0, -0.5, 0.5].map((side) => xy(centre.x + size.x * side, centre.y + size.y * side));
}

/** Returns the lines through the canvas's middle and edges, some pieces, and more points. */
export function linesThrough(pieces: Piece[], more: Xy[] = []): Lines {
  const canvas = boxAround([xy(0), CANVAS]);
  const corners = pieces.filter(({ topology }) => topology.type === "path").flatMap(gripsOf);
  const marks = [...[canvas, ...pieces.map(boundsOf)].flatMap(marksOf), ...corners, ...more];
  return { x: marks.map(({ x }) => x), y: marks.map(({ y }) => y) };
}

/** Returns the short move that puts one of some marks on a line, for each axis that has one. */
export function snap(marks: Xy[], lines: Lines, reach: number): { by: Xy; guides: Guides } {
  const [by, guides]: [Xy, Guides] = [xy(0), {}];
  for (const axis of AXES) {
    let nearest = reach;
    for (const mark of marks) {
      const [index, gap] = least(lines[axis], (line) => Math.abs(line - mark[axis]));
      if (gap >= nearest - 1e-6) continue;
      nearest = gap;
      guides[axis] = lines[axis][index] as number;
      by[axis] = guides[axis] - mark[axis];
    }
  }
  return { by, guides };
}

/** Returns the nearest multiple of 45° if that is close, or of 15° however far if `always`. */
export function snapAngle(angle: number, always: boolean): number {
  const step = (always ? 15 : 45) * DEGREE;
  const nearest = Math.round(angle / step) * step;
  return always || Math.abs(nearest - angle) < 4 * DEGREE ? nearest : angle;
}

function movedAlong(piece: Piece, axis: Axis, by: number): Piece {
  return moved(piece, shift({ ...xy(0), [axis]: by }));
}

/** Lines pieces up by a side (-0.5 or 0.5) or their middles (0); a lone one, with the canvas. */
export function aligned(pieces: Piece[], axis: Axis, side: number): Piece[] {
  const edge = ({ centre, size }: Frame) => centre[axis] + size[axis] * side;
  const all = boxAround(pieces.length > 1 ? pieces.flatMap(outlineOf) : [xy(0), CANVAS]);
  return pieces.map((piece) => movedAlong(piece, axis, edge(all) - edge(boundsOf(piece))));
}

/** Spaces the pieces' middles evenly between the first and the last. */
export function spread(pieces: Piece[], axis: Axis): Piece[] {
  const middle = (piece?: Piece) => (piece ? boundsOf(piece).centre[axis] : 0);
  const order = pieces.toSorted((a, b) => middle(a) - middle(b));
  const [first, last] = [middle(order[0]), middle(order.at(-1))];
  const step = (last - first) / (pieces.length - 1);
  return pieces.map((piece) =>
    movedAlong(piece, axis, first + step * order.indexOf(piece) - middle(piece)),
  );
}
