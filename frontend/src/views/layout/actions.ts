/** Everything that has a button and a key, declared once for both and for the list of keys. */

import {
  mdiContentCut,
  mdiCrosshairsQuestion,
  mdiFitToScreenOutline,
  mdiFlipHorizontal,
  mdiFlipVertical,
  mdiLinkVariant,
  mdiMagnet,
  mdiMinus,
  mdiPlus,
  mdiRedo,
  mdiRotateLeft,
  mdiRotateRight,
  mdiSwapHorizontal,
  mdiUndo,
  mdiVectorPolylineEdit,
} from "@mdi/js";
import { html, nothing } from "lit";
import { icon } from "../../widgets/icon";
import type { Editor } from "./editor";
import { boxAround, DEGREE, type Motion, stretch, turn, type Xy, xy } from "./geometry";
import { gripsOf, outlineOf, spineOf } from "./pieces";
import { MOST_FREE_POINTS, MOST_SEGMENTS } from "./reshaping";
import { countOf } from "./topology";

export interface Action {
  label: string;
  icon: string;
  /** As `chordOf` writes it. */
  key: string;
  can?(editor: Editor): unknown;
  isOn?(editor: Editor): boolean;
  run(editor: Editor): void;
}

const hasSelection = (editor: Editor) => editor.selected.length;
const ledsIn = ({ only }: Editor) => (only ? countOf(only.piece.topology) : 0);

/** An action that moves the selection about its middle. */
function about(label: string, icon: string, key: string, motion: (pivot: Xy) => Motion): Action {
  const run = (editor: Editor) => editor.frame && editor.move(motion(editor.frame.centre));
  return { label, icon, key, can: hasSelection, run };
}

export const ACTIONS = {
  undo: {
    label: "Undo",
    icon: mdiUndo,
    key: "Ctrl+Z",
    can: ({ history }) => history.canUndo,
    run: ({ history }) => history.undo(),
  },
  redo: {
    label: "Redo",
    icon: mdiRedo,
    key: "Ctrl+Shift+Z",
    can: ({ history }) => history.canRedo,
    run: ({ history }) => history.redo(),
  },
  snap: {
    label: "Snap",
    icon: mdiMagnet,
    key: "G",
    isOn: ({ snaps }) => snaps,
    run(editor) {
      editor.snaps = !editor.snaps;
      editor.say(`Snap ${editor.snaps ? "on" : "off"}`);
    },
  },
  zoomOut: { label: "Zoom out", icon: mdiMinus, key: "-", run: ({ camera }) => camera.zoomBy(0.8) },
  zoomIn: { label: "Zoom in", icon: mdiPlus, key: "+", run: ({ camera }) => camera.zoomBy(1.25) },
  fit: { label: "Fit", icon: mdiFitToScreenOutline, key: "0", run: ({ camera }) => camera.fit() },
  focus: {
    label: "Zoom to the selection",
    icon: "",
    key: "F",
    can: hasSelection,
    run: ({ camera, selected }) =>
      camera.fit(boxAround(selected.flatMap(({ piece }) => outlineOf(piece)))),
  },
  turnLeft: about("Rotate left", mdiRotateLeft, "Shift+R", (at) => turn(-90 * DEGREE, at)),
  turnRight: about("Rotate right", mdiRotateRight, "R", (at) => turn(90 * DEGREE, at)),
  flipX: about("Flip left to right", mdiFlipHorizontal, "H", (at) => stretch(xy(-1, 1), at)),
  flipY: about("Flip top to bottom", mdiFlipVertical, "V", (at) => stretch(xy(1, -1), at)),
  reverse: {
    label: "Reverse",
    icon: mdiSwapHorizontal,
    key: "X",
    can: hasSelection,
    run: (editor) => editor.edit((piece) => ({ ...piece, reversed: !piece.reversed })),
  },
  identify: {
    label: "Identify",
    icon: mdiCrosshairsQuestion,
    key: "I",
    can: hasSelection,
    run: ({ signals, selected }) => signals.identify(selected),
  },
  bend: {
    label: "Bend",
    icon: mdiVectorPolylineEdit,
    key: "B",
    can: ({ only }) => only && gripsOf(only.piece).length,
    isOn: ({ mode }) => mode?.type === "points",
    run: (editor) =>
      editor.open(editor.mode?.type === "points" ? undefined : { type: "points", grip: 0 }),
  },
  split: {
    label: "Split",
    icon: mdiContentCut,
    key: "S",
    can: (editor) =>
      editor.only &&
      editor.only.device.pieces.length < MOST_SEGMENTS &&
      ledsIn(editor) > 1 &&
      (spineOf(editor.only.piece) || ledsIn(editor) <= MOST_FREE_POINTS),
    isOn: ({ mode }) => mode?.type === "cut",
    run(editor) {
      const after = Math.floor(ledsIn(editor) / 2);
      editor.open(editor.mode?.type === "cut" ? undefined : { type: "cut", after });
    },
  },
  join: {
    label: "Join",
    icon: mdiLinkVariant,
    key: "J",
    can: ({ joinable }) => joinable.length,
    run: (editor) => editor.join(),
  },
  sweep: { label: "Sweep across", icon: "", key: "W", run: (e) => e.signals.sweep("Across") },
  sweepDown: { label: "Sweep down", icon: "", key: "Shift+W", run: (e) => e.signals.sweep("Down") },
} satisfies Record<string, Action>;

export function perform(editor: Editor, action: Action): void {
  if (action.can && !action.can(editor)) return;
  editor.say(action.label);
  action.run(editor);
}

/** A button that cannot act keeps the focus, so that the keyboard goes on working. */
export function actionButton(editor: Editor, action: Action, text = "") {
  return html`
    <button class=${text ? "" : "icon"} title="${text || action.label} (${action.key})"
      aria-label=${text || action.label} aria-keyshortcuts=${action.key.replace("Ctrl", "Control")}
      aria-disabled=${Boolean(action.can && !action.can(editor))}
      aria-pressed=${action.isOn?.(editor) ?? nothing}
      @click=${() => perform(editor, action)}>${icon(action.icon)}${text}</button>`;
}
