/** What a pointer does while it is held: each drag works from the pieces as it found them. */

import { type Editor, keptOnCanvas } from "./editor";
import {
  AXES,
  bearing,
  boxAround,
  CANVAS,
  clamp,
  contains,
  DEGREE,
  distance,
  type Frame,
  inFrame,
  least,
  type Motion,
  minus,
  plus,
  shift,
  stretch,
  turn,
  turned,
  type Xy,
  xy,
} from "./geometry";
import { gripsOf, ledsOf, moved, outlineOf, type Piece, withGrips } from "./pieces";
import { type Guides, linesThrough, marksOf, snap, snapAngle } from "./snapping";

const SNAP_PIXELS = 6;
const SMALLEST = 8;

/** What is drawn while a drag lasts. */
export interface Feedback {
  guides?: Guides;
  marquee?: Frame;
  reading?: string;
}

export interface Modifiers {
  shiftKey: boolean;
  altKey: boolean;
}

export type Drag = (at: Xy, keys: Modifiers) => Feedback;
/** `key` makes all of a drag's changes one step of the history. */
export type Begin = (editor: Editor, from: Xy, key: object) => Drag;

const piecesOf = (editor: Editor) => editor.selected.map(({ piece }) => piece);
const degrees = (angle: number) => `${(Math.round(angle / DEGREE) + 720) % 360}°`;

function snapper(editor: Editor, more: Xy[] = []) {
  const others = editor.items.filter((item) => !editor.has(item)).map(({ piece }) => piece);
  const lines = linesThrough(others, more);
  return (marks: Xy[], keys: Modifiers) =>
    snap(marks, lines, editor.snaps && !keys.altKey ? SNAP_PIXELS / editor.camera.scale : 0);
}

function mover(editor: Editor, key: object) {
  const pieces = piecesOf(editor);
  return (motion: Motion) =>
    editor.replace(
      pieces.map((piece) => moved(piece, motion)),
      key,
    );
}

export const beginMove: Begin = (editor, from, key) => {
  const [pieces, snapped, move] = [piecesOf(editor), snapper(editor), mover(editor, key)];
  const marks = marksOf(boxAround(pieces.flatMap(outlineOf)));
  return (at, keys) => {
    const free = minus(at, from);
    const { by, guides } = snapped(marks.map(shift(free)), keys);
    const total = plus(free, by);
    if (keys.shiftKey) {
      const held = Math.abs(free.x) < Math.abs(free.y) ? "x" : "y";
      total[held] = 0;
      guides[held] = undefined;
    }
    move(shift(keptOnCanvas(pieces, total)));
    return { guides };
  };
};

export const beginTurn: Begin = (editor, from, key) => {
  const [{ centre, angle }, move] = [editor.frame as Frame, mover(editor, key)];
  return (at, keys) => {
    const free = angle + bearing(centre, at) - bearing(centre, from);
    const snaps = keys.shiftKey || (editor.snaps && !keys.altKey);
    const to = snaps ? snapAngle(free, keys.shiftKey) : free;
    move(turn(to - angle, centre));
    return { reading: degrees(to) };
  };
};

/** Drags a point of the frame's unit square. A corner keeps the proportions, but with Shift. */
export function beginResize(unit: Xy): Begin {
  return (editor, from, key) => {
    const [frame, snapped, move] = [editor.frame as Frame, snapper(editor), mover(editor, key)];
    const [held, pivot] = [inFrame(frame, unit), inFrame(frame, minus(xy(1), unit))];
    const axes = AXES.filter((axis) => unit[axis] !== 0.5 && frame.size[axis] > 1);
    return (at, keys) => {
      const free = plus(held, minus(at, from));
      const { by, guides } = snapped([free], keys);
      const reach = turned(minus(plus(free, by), pivot), -frame.angle);
      const isEven = axes.length === 2 && !keys.shiftKey;
      const wanted = axes.map((axis) => reach[axis] / (frame.size[axis] * (2 * unit[axis] - 1)));
      // The way that it was dragged furthest leads, so that a flat shape can be shortened.
      const dragged = axes.map(
        (axis, index) => Math.abs((wanted[index] ?? 1) - 1) * frame.size[axis],
      );
      const even = wanted[dragged.indexOf(Math.max(...dragged))] ?? 1;
      const factor = xy(1);
      axes.forEach((axis, index) => {
        const limiting = isEven ? axes : [axis];
        const lowest = Math.min(...limiting.map((each) => SMALLEST / frame.size[each]));
        const highest = Math.min(...limiting.map((each) => CANVAS[each] / frame.size[each]));
        const each = isEven ? even : (wanted[index] ?? 1);
        factor[axis] = clamp(each, Math.min(lowest, 1), Math.max(highest, 1));
      });
      move(stretch(factor, pivot, frame.angle));
      const reached = stretch(factor, pivot, frame.angle)(held);
      for (const axis of AXES) {
        if (Math.abs((guides[axis] ?? 0) - reached[axis]) > 0.01) guides[axis] = undefined;
      }
      return { guides };
    };
  };
}

/** Drags a strip's end or corner, or a free LED. Shift holds it at an angle to its neighbour. */
export function beginGrip(index: number): Begin {
  return (editor, from, key) => {
    const piece = editor.only?.piece as Piece;
    const grips = gripsOf(piece);
    const [held, neighbour] = [grips[index] as Xy, grips[index - 1] ?? grips[index + 1] ?? from];
    const snapped = snapper(editor, grips.toSpliced(index, 1));
    if (editor.mode) editor.open({ type: "points", grip: index });
    return (at, keys) => {
      const free = plus(held, minus(at, from));
      const { by, guides } = snapped([free], keys);
      const angle = snapAngle(bearing(neighbour, free), true);
      const to = keys.shiftKey
        ? plus(neighbour, turned(xy(distance(neighbour, free), 0), angle))
        : plus(free, by);
      editor.replace([withGrips(piece, grips.with(index, to))], key);
      const reading = piece.topology.type === "custom" ? "" : degrees(bearing(neighbour, to));
      return { guides: keys.shiftKey ? {} : guides, reading };
    };
  };
}

export function beginBend(after: number): Begin {
  return (editor, from, key) => {
    editor.addCorner(after, undefined, key);
    return beginGrip(after + 1)(editor, from, key);
  };
}

export const beginCut: Begin = (editor) => (at) => {
  const leds = editor.only ? ledsOf(editor.only.piece) : [];
  const [nearest] = least(leds, (led) => distance(led, at));
  const gap = (step: number) => distance(leds[nearest + step] ?? xy(Infinity), at);
  editor.open({ type: "cut", after: nearest + (gap(1) < gap(-1) ? 1 : 0) });
  return {};
};

/** Selects what a rectangle touches, besides what was selected. */
export const beginMarquee: Begin = (editor, from) => {
  const before = new Set(editor.selected.map(({ key }) => key));
  return (at) => {
    const marquee = boxAround([from, at]);
    const touches = (piece: Piece) =>
      [ledsOf(piece), outlineOf(piece)].some((each) => each.some((p) => contains(marquee, p)));
    editor.select(editor.items.filter(({ key, piece }) => before.has(key) || touches(piece)));
    return { marquee };
  };
};
