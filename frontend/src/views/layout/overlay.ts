/** The lines, marks, names and handles that are drawn over the LEDs, in the stage's pixels. */

import { css, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { Item } from "./arrangement";
import type { Camera } from "./camera";
import type { Editor } from "./editor";
import {
  bearing,
  between,
  CANVAS,
  cornersOf,
  DEGREE,
  distance,
  inFrame,
  type Xy,
  xy,
} from "./geometry";
import { type Handle, handlesOf, selectionBox } from "./handles";
import { boundsOf, ledsOf, outlineOf, spineOf } from "./pieces";
import type { Pointers } from "./pointers";
import { CUT_COLORS } from "./signals";

/** With more than these, at a pixel to the unit, only those of interest get a name or a handle. */
const MOST_NAMES = 24;
const MOST_HANDLES = 600;
const LONGEST_WIRE = 1100;
const FIRST = "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0M10-4l4 4l-4 4";

function line(camera: Camera, points: Xy[]): string {
  return points
    .map(camera.toScreen)
    .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
    .join(" ");
}

function placed(camera: Camera, at: Xy, angle = 0): string {
  return `translate(${line(camera, [at])}) rotate(${angle / DEGREE})`;
}

function drawPiece(camera: Camera, { piece }: Item, state: string) {
  const [outline, leds] = [outlineOf(piece), ledsOf(piece)];
  const [first, second] = leds.length ? leds : outline;
  if (piece.topology.type === "point" && first) {
    return svg`<g class="piece ${state}"><circle class="outline" r="13" transform=${placed(camera, first)} /></g>`;
  }
  const isLine = spineOf(piece);
  const showsWire = !isLine && state.includes("selected") && leds.length < LONGEST_WIRE;
  return svg`
    <g class="piece ${state}">
      <polyline class="outline" points=${line(camera, isLine ? outline : [...outline, ...outline.slice(0, 1)])} />
      ${showsWire ? svg`<polyline class="wire" points=${line(camera, leds)} />` : nothing}
      ${first && second ? svg`<g class="first" transform=${placed(camera, first, bearing(first, second))}><path d=${FIRST} /><path d=${FIRST} /></g>` : nothing}
    </g>`;
}

function drawName(camera: Camera, { piece, label }: Item, state: string) {
  const isStraight = piece.topology.type === "strip";
  const [box, outline] = [boundsOf(piece), outlineOf(piece)];
  const [from = box.centre, to = from] = outline;
  // A strip's name runs beside it, and never upside down.
  const angle = isStraight ? Math.atan(Math.tan(bearing(from, to) - 1e-6)) : 0;
  const at = isStraight ? box.centre : inFrame(box, xy(0.5, 1));
  const note = state.includes("offline") ? " · offline" : "";
  const text = label.length > 36 ? `${label.slice(0, 35)}…` : label;
  return svg`<text class=${state} y="24" transform=${placed(camera, at, angle)}>${text}${note}</text>`;
}

function drawHandle(camera: Camera, { kind, name, at }: Handle, editor: Editor) {
  const isCurrent = editor.mode?.type === "points" && name === `grip-${editor.mode.grip}`;
  const shape = {
    size: svg`<rect x="-4" y="-4" width="8" height="8" rx="1.5" />`,
    grip: svg`<circle r=${isCurrent ? 6 : 4.5} />`,
    bend: svg`<circle r="7" /><path d="M-3.5 0h7M0-3.5v7" />`,
    turn: svg`<circle r="8" /><path d="M3.5 1.5a3.8 3.8 0 1 1-.6-4M3.5-4.6v2.6h-2.6" />`,
  }[kind];
  return svg`<g class="handle ${kind} ${isCurrent ? "current" : ""}" data-handle=${name}
    transform=${placed(camera, at, kind === "size" ? editor.frame?.angle : 0)}>${shape}</g>`;
}

function drawHandles(editor: Editor) {
  const { camera, mode } = editor;
  let handles = handlesOf(editor);
  const current = mode?.type === "points" && handles[mode.grip];
  if (current && handles.length > MOST_HANDLES) {
    const gap = ({ at }: Handle) => distance(at, camera.centre);
    const nearest = handles.toSorted((a, b) => gap(a) - gap(b)).slice(0, MOST_HANDLES);
    handles = [...new Set([...nearest, current])];
  }
  return handles.map((handle) => drawHandle(camera, handle, editor));
}

function drawCut({ camera, mode, only }: Editor) {
  if (mode?.type !== "cut" || !only) return nothing;
  const leds = ledsOf(only.piece);
  const [before, after] = leds.slice(mode.after - 1);
  if (!before || !after) return nothing;
  return svg`
    <g class="cut" transform=${placed(camera, between(before, after), bearing(before, after))}>
      <path d="M0-20v40" />
      <path d="M-4-20h-8M-4 20h-8" stroke=${CUT_COLORS.before} />
      <path d="M4-20h8M4 20h8" stroke=${CUT_COLORS.after} />
    </g>`;
}

export function overlay(editor: Editor, { feedback, hovered }: Pointers) {
  const { camera, items } = editor;
  const { guides = {}, marquee, reading } = feedback;
  const [box, stamp, frame] = [selectionBox(editor), camera.stamp, editor.frame];
  const stateOf = (item: Item) =>
    [
      editor.has(item) && "selected",
      item.key === hovered && "hovered",
      !editor.engine.lights?.devices[item.device.id]?.available && "offline",
    ]
      .filter(Boolean)
      .join(" ");
  const each = (some: Item[], draw: typeof drawName) =>
    repeat(
      some,
      ({ key }) => key,
      (item) => {
        const state = stateOf(item);
        return guard([item.piece, item.label, state, stamp], () => draw(camera, item, state));
      },
    );
  const hasRoom = items.length <= MOST_NAMES * camera.scale ** 2;
  const only = editor.only;
  const named = items.filter((item) => hasRoom || item === only || item.key === hovered);
  const guide = (from: Xy, to: Xy) =>
    svg`<polyline class="guide" points=${line(camera, [from, to])} />`;
  return svg`
    <g class=${hasRoom ? "" : "crowded"}>${each(items, drawPiece)}</g>
    ${each(named, drawName)}
    ${guides.x === undefined ? nothing : guide(xy(guides.x, 0), xy(guides.x, CANVAS.y))}
    ${guides.y === undefined ? nothing : guide(xy(0, guides.y), xy(CANVAS.x, guides.y))}
    ${box && !marquee ? svg`<polygon class="box" points=${line(camera, cornersOf(box))} />` : nothing}
    ${marquee ? svg`<polygon class="marquee" points=${line(camera, cornersOf(marquee))} />` : drawHandles(editor)}
    ${drawCut(editor)}
    ${reading && frame ? svg`<text class="selected" y="-12" transform=${placed(camera, frame.centre)}>${reading}</text>` : nothing}`;
}

export const overlayStyles = css`
  .overlay { --ink: #6cb8ff; fill: none; stroke-linecap: round; stroke-linejoin: round; pointer-events: none; }
  .outline { stroke: #ffffff30; }
  .offline .outline { stroke: #ffb74d; stroke-dasharray: 5 5; }
  .hovered .outline { stroke: #fff; }
  .selected .outline { stroke: var(--ink); stroke-width: 1.5; }
  .wire { stroke: #ffffff38; }
  .first { stroke: #ffffffd0; stroke-width: 1.5; }
  .first :first-child { stroke: #07070dc0; stroke-width: 4.5; }
  .selected .first { stroke: #fff; stroke-width: 2; }
  .crowded .piece:not(.selected) .first > * { scale: 0.65; }
  text { fill: #ffffffa8; stroke: #07070dc0; stroke-width: 3; paint-order: stroke; font-size: 11.5px; text-anchor: middle; }
  text.offline { fill: #ffb74d; }
  text:is(.selected, .hovered) { fill: #fff; }
  .box, .marquee { stroke: var(--ink); }
  .marquee { fill: #6cb8ff20; }
  .guide { stroke: #ff5fa8; }
  .handle { fill: #fff; stroke: #1c7fe0; stroke-width: 1.5; }
  .handle path { fill: none; }
  .handle.current { fill: #1c7fe0; stroke: #fff; stroke-width: 2; }
  .handle.bend { fill: #14304d; stroke: var(--ink); }
  .cut { stroke: #fff; stroke-width: 2.5; }
  @media (pointer: coarse) { .handle > * { scale: 1.4; } }
`;
