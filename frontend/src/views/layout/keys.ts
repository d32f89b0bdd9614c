import { ACTIONS, type Action, perform } from "./actions";
import { type Editor, keptOnCanvas } from "./editor";
import { CANVAS, DEGREE, plus, shift, stretch, times, turn, type Xy, xy } from "./geometry";
import { gripsOf } from "./pieces";

const ARROWS: Record<string, Xy> = {
  ArrowLeft: xy(-1, 0),
  ArrowRight: xy(1, 0),
  ArrowUp: xy(0, -1),
  ArrowDown: xy(0, 1),
};
const ALIASES: Record<string, string> = { "Ctrl+Y": "Ctrl+Shift+Z", "=": "+", Backspace: "Delete" };

/** The keys that are not in `ACTIONS`, for the list that the user reads. */
export const OTHER_KEYS = {
  "Select the next or previous device, or point": "N, P",
  "Select all": "Ctrl+A",
  "Move, or pan; ten times as far with Shift": "Arrows",
  Resize: "Alt+Arrows",
  "Rotate by 15°": "[, ]",
  "Rotate by 1°": "<, >",
  "Add or remove a corner while bending": "A, Delete",
  "Finish bending or splitting": "Enter",
  "Cancel, or select nothing": "Escape",
  "Select more": "Shift+click",
  "Drag without snapping": "Alt+drag",
  Pan: "Space+drag",
  Zoom: "Ctrl+wheel",
};

function chordOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(key);
  // Some keyboards need AltGr, which counts as Ctrl and Alt, for a bracket.
  const chord = [
    (ctrlKey || metaKey) && !altKey && "Ctrl",
    altKey && isLetter && "Alt",
    shiftKey && isLetter && "Shift",
    isLetter ? key.toUpperCase() : key,
  ]
    .filter(Boolean)
    .join("+");
  return ALIASES[chord] ?? chord;
}

function report(editor: Editor): void {
  const { frame, mode, only } = editor;
  if (!frame) return;
  const grip = mode?.type === "points" && only ? gripsOf(only.piece)[mode.grip] : undefined;
  const percent = ({ x, y }: Xy) => [x / CANVAS.x, y / CANVAS.y].map((v) => (v * 100).toFixed(1));
  const [[x, y], [width, height]] = [percent(grip ?? frame.centre), percent(frame.size)];
  const rest = `, ${width}% wide, ${height}% high, turned ${Math.round(frame.angle / DEGREE)}°`;
  const point = mode?.type === "points" ? `Point ${mode.grip + 1}: ` : "";
  editor.camera.reveal(grip ?? frame.centre);
  editor.say(`${point}${x}% across, ${y}% down${grip ? "" : rest}`);
}

function arrow(editor: Editor, direction: Xy, event: KeyboardEvent): void {
  const { frame, mode, only, camera } = editor;
  const count = event.shiftKey ? 10 : 1;
  const by = times(direction, xy((2 * count) / Math.max(camera.zoom, 1)));
  if (!frame) camera.pan(times(direction, xy(-40)));
  else if (mode?.type === "cut") {
    editor.open({ type: "cut", after: mode.after + (direction.x - direction.y) * count });
    return;
  } else if (mode && only) {
    editor.moveGrip(mode.grip, plus(gripsOf(only.piece)[mode.grip] as Xy, by), "grip");
  } else if (event.altKey) {
    const factor = xy(1.02 ** (direction.x * count), 1.02 ** (-direction.y * count));
    editor.move(stretch(factor, frame.centre, frame.angle), "resize");
  } else {
    const pieces = editor.selected.map(({ piece }) => piece);
    editor.move(shift(keptOnCanvas(pieces, by)), "nudge");
  }
  report(editor);
}

function step(editor: Editor, by: number): void {
  const { mode, only, items, selected } = editor;
  if (mode?.type === "points" && only) {
    const { length } = gripsOf(only.piece);
    editor.history.close();
    editor.open({ type: "points", grip: (mode.grip + by + length) % length });
    report(editor);
    return;
  }
  const present = selected[0] ? items.indexOf(selected[0]) : Math.min(-by, 0);
  const next = items.at((present + by) % items.length);
  editor.select(next ? [next] : []);
  if (editor.frame) editor.camera.reveal(editor.frame.centre);
}

function rotate(editor: Editor, degrees: number): void {
  if (editor.frame) editor.move(turn(degrees * DEGREE, editor.frame.centre), "turn");
  report(editor);
}

function keysOf(editor: Editor): Record<string, (() => void) | false | undefined> {
  const { mode, only } = editor;
  const isBending = mode?.type === "points" && only && only.piece.topology.type !== "custom";
  return {
    N: () => step(editor, 1),
    P: () => step(editor, -1),
    "Ctrl+A": () => editor.select(editor.items),
    "[": () => rotate(editor, -15),
    "]": () => rotate(editor, 15),
    "<": () => rotate(editor, -1),
    ">": () => rotate(editor, 1),
    A: isBending && (() => editor.addCorner(mode.grip)),
    Delete: isBending && gripsOf(only.piece).length > 2 && (() => editor.removeCorner(mode.grip)),
    Enter: mode && (() => editor.finish()),
    Escape: () => (mode ? editor.open(undefined) : editor.select([])),
  };
}

/** Does what a key means, and tells whether it meant anything. */
export function pressKey(editor: Editor, event: KeyboardEvent): boolean {
  const [chord, direction] = [chordOf(event), ARROWS[event.key]];
  const action = Object.values<Action>(ACTIONS).find(({ key }) => key === chord);
  const run = direction
    ? () => arrow(editor, direction, event)
    : action
      ? () => perform(editor, action)
      : keysOf(editor)[chord];
  if (run) run();
  return Boolean(run);
}
