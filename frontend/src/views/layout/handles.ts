/** What there is to grab on the stage. */

import type { Item } from "./arrangement";
import { type Begin, beginBend, beginGrip, beginResize, beginTurn } from "./drags";
import type { Editor } from "./editor";
import {
  bearing,
  between,
  contains,
  distance,
  distanceToStep,
  type Frame,
  inFrame,
  least,
  pairs,
  plus,
  turned,
  type Xy,
  xy,
} from "./geometry";
import { frameOf, gripsOf, ledsOf, outlineOf, type Piece, spineOf } from "./pieces";

const PADDING = 9;
const KNOB_PIXELS = 26;
const ROOM_FOR_A_HANDLE = 44;
const CURSORS = ["ew", "nwse", "ns", "nesw"];

export interface Handle {
  kind: "size" | "turn" | "grip" | "bend";
  name: string;
  at: Xy;
  cursor: string;
  begin: Begin;
}

const SIZERS: Record<string, Xy> = {
  "top-left": xy(0, 0),
  top: xy(0.5, 0),
  "top-right": xy(1, 0),
  right: xy(1, 0.5),
  "bottom-right": xy(1, 1),
  bottom: xy(0.5, 1),
  "bottom-left": xy(0, 1),
  left: xy(0, 0.5),
};

/** Returns the selection's frame, with room for the LEDs on its edge. A straight strip has none. */
export function selectionBox(editor: Editor): Frame | undefined {
  const { frame, only, mode, camera } = editor;
  if (!frame || mode || /strip|point/.test(only?.piece.topology.type ?? "")) return undefined;
  return { ...frame, size: plus(frame.size, xy((2 * PADDING) / camera.scale)) };
}

export function handlesOf(editor: Editor): Handle[] {
  const { frame, only, mode, camera } = editor;
  if (!frame || mode?.type === "cut" || only?.piece.topology.type === "point") return [];
  const box = selectionBox(editor);
  const grips = only && !box ? gripsOf(only.piece) : [];
  const handles = grips.map(
    (at, index): Handle => ({
      kind: "grip",
      name: `grip-${index}`,
      at,
      cursor: "crosshair",
      begin: beginGrip(index),
    }),
  );
  if (mode) {
    const steps = only?.piece.topology.type === "custom" ? [] : pairs(grips);
    steps.forEach(([from, to], index) => {
      if (distance(from, to) * camera.scale < ROOM_FOR_A_HANDLE) return;
      const [name, at] = [`bend-${index}`, between(from, to)];
      handles.push({ kind: "bend", name, at, cursor: "copy", begin: beginBend(index) });
    });
    return handles;
  }
  for (const [name, unit] of box ? Object.entries(SIZERS) : []) {
    const side = unit.x === 0.5 ? frame.size.x : unit.y === 0.5 ? frame.size.y : Infinity;
    if (side * camera.scale < ROOM_FOR_A_HANDLE) continue;
    const eighths = Math.round(((bearing(xy(0.5), unit) + frame.angle) / Math.PI) * 4);
    const cursor = `${CURSORS.at(eighths % 4)}-resize`;
    const at = inFrame(box ?? frame, unit);
    handles.push({ kind: "size", name, at, cursor, begin: beginResize(unit) });
  }
  const at = knobOf(editor, box ?? { ...frame, size: xy(0) });
  return [...handles, { kind: "turn", name: "turn", at, cursor: "grab", begin: beginTurn }];
}

/** The knob is above the frame, or below it where that would be out of sight. */
function knobOf({ camera }: Editor, { centre, size, angle }: Frame): Xy {
  const reach = size.y / 2 + KNOB_PIXELS / camera.scale;
  const at = (side: number) => plus(centre, turned(xy(0, side * reach), angle));
  return at(camera.toScreen(at(-1)).y < PADDING ? 1 : -1);
}

export function handleAt(editor: Editor, at: Xy, reach: number): Handle | undefined {
  const handles = handlesOf(editor);
  const [index, gap] = least(handles, (handle) => distance(handle.at, at));
  // A fingertip covers a small piece and its handles alike, and the middle is for moving it.
  const isNearerTheMiddle = !editor.mode && distance(editor.frame?.centre ?? at, at) < gap;
  return gap <= reach && !isNearerTheMiddle ? handles[index] : undefined;
}

/** Returns which step of a line is nearest to a point, and how near. */
export function nearestStep(line: Xy[], at: Xy): [number, number] {
  return least(pairs(line), (step) => distanceToStep(at, step));
}

/** Lines and lamps come before whatever they lie over, and small things before large ones. */
export function itemAt(editor: Editor, at: Xy, reach: number): Item | undefined {
  const cost = (piece: Piece) => {
    const [frame, { type }] = [frameOf(piece), piece.topology];
    if (!contains(frame, at, reach + (type === "path" ? 40 : 0))) return Infinity;
    const gap = spineOf(piece)
      ? nearestStep(outlineOf(piece), at)[1]
      : type === "point"
        ? distance(ledsOf(piece)[0] ?? at, at) / 2
        : Infinity;
    if (gap <= reach) return gap;
    return /strip|path/.test(type) ? Infinity : reach + frame.size.x * frame.size.y;
  };
  const [index] = least(editor.items, (item) => cost(item.piece) * (editor.has(item) ? 0.5 : 1));
  return editor.items[index];
}
