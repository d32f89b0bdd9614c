import { type Begin, beginCut, beginMarquee, beginMove, type Drag, type Feedback } from "./drags";
import type { Editor } from "./editor";
import { between, contains, distance, minus, type Xy, xy } from "./geometry";
import { handleAt, itemAt, nearestStep, selectionBox } from "./handles";
import { gripsOf } from "./pieces";

const REACH_PIXELS = { mouse: 9, touch: 22 };
const SLOP_PIXELS = { mouse: 3, touch: 8 };

/** One press. Without `begin`, moving it pans. */
interface Press {
  from: Xy;
  begin?: Begin;
  tap?: () => void;
  drag?: Drag;
  hasMoved?: boolean;
}

const kindOf = (event: Event) =>
  (event as PointerEvent).pointerType === "touch" ? "touch" : "mouse";

/** Turns mouse, pen and touch events on the stage into selections, drags, pans and pinches. */
export class Pointers {
  feedback: Feedback = {};
  cursor = "";
  hovered?: string;
  /** Whether Space is held, which makes any drag a pan. */
  pans = false;
  private press?: Press;
  private readonly down = new Map<number, Xy>();

  constructor(
    private readonly editor: Editor,
    private readonly changed: () => void,
  ) {}

  readonly onDown = (event: PointerEvent) => {
    if (event.button > 1) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const from = pixelOf(event);
    this.down.set(event.pointerId, from);
    if (this.down.size > 1) this.cancel();
    else if (event.button || this.pans) this.press = { from };
    else this.press = { from, ...this.aim(event) };
  };

  private aim(event: PointerEvent): Partial<Press> {
    const { editor } = this;
    const [at, reach] = this.locate(event);
    if (editor.mode?.type === "cut") {
      return { begin: beginCut, tap: () => beginCut(editor, at, {})(at, event) };
    }
    const handle = handleAt(editor, at, reach);
    if (handle) {
      const tap = editor.mode && (() => handle.begin(editor, at, {}));
      return { begin: handle.begin, tap };
    }
    const item = itemAt(editor, at, reach);
    if (event.shiftKey || event.ctrlKey || event.metaKey) {
      const begin = item && editor.has(item) ? beginMove : beginMarquee;
      return { begin, tap: () => item && editor.toggle([item]) };
    }
    const box = selectionBox(editor);
    if (item && !editor.has(item)) editor.select([item]);
    if (item) return { begin: beginMove, tap: () => editor.mode || editor.select([item]) };
    const clear = () => (editor.mode ? editor.open(undefined) : editor.select([]));
    if (box && contains(box, at)) return { begin: beginMove, tap: clear };
    if (kindOf(event) === "touch") return { tap: clear };
    editor.select([]);
    return { begin: beginMarquee };
  }

  readonly onMove = (event: PointerEvent) => {
    const { editor, press } = this;
    const [pixel, last] = [pixelOf(event), this.down.get(event.pointerId)];
    if (!last) return this.hover(event);
    this.down.set(event.pointerId, pixel);
    const [, other] = [...this.down].find(([id]) => id !== event.pointerId) ?? [];
    if (other) return this.pinch(other, last, pixel);
    if (!press) return;
    press.hasMoved ||= distance(press.from, pixel) > SLOP_PIXELS[kindOf(event)];
    if (!press.hasMoved) return;
    if (!press.begin) return editor.camera.pan(minus(pixel, last));
    editor.isHeld = true;
    press.drag ??= press.begin(editor, editor.camera.toCanvas(press.from), press);
    this.feedback = press.drag(editor.camera.toCanvas(pixel), event);
    this.changed();
  };

  private pinch(still: Xy, from: Xy, to: Xy): void {
    const { camera } = this.editor;
    camera.zoomBy(distance(still, to) / (distance(still, from) || 1), between(still, from));
    camera.pan(minus(between(still, to), between(still, from)));
  }

  private hover(event: PointerEvent): void {
    const [at, reach] = this.locate(event);
    const handle = handleAt(this.editor, at, reach);
    const isCutting = this.editor.mode?.type === "cut";
    const hovered = handle || isCutting ? undefined : itemAt(this.editor, at, reach)?.key;
    const cursor = isCutting ? "crosshair" : (handle?.cursor ?? (hovered ? "move" : ""));
    if (cursor === this.cursor && hovered === this.hovered) return;
    [this.cursor, this.hovered] = [cursor, hovered];
    this.changed();
  }

  readonly onLeave = () => {
    this.hovered = undefined;
    this.changed();
  };

  readonly onUp = (event: PointerEvent) => {
    this.down.delete(event.pointerId);
    if (event.type === "pointercancel") this.cancel();
    else if (this.press?.drag) this.editor.release(this.press);
    else if (!this.press?.hasMoved) this.press?.tap?.();
    this.finish();
  };

  /** Puts back what is being dragged, and tells whether anything was. */
  cancel(): boolean {
    const wasDragging = Boolean(this.press?.drag);
    if (wasDragging) this.editor.history.cancel(this.press);
    this.finish();
    return wasDragging;
  }

  private finish(): void {
    this.press = undefined;
    this.feedback = {};
    this.editor.isHeld = false;
    this.editor.notify();
  }

  /** Opens a piece's points. On a strip it adds a corner, and on a corner it removes that. */
  readonly onDoubleClick = (event: MouseEvent) => {
    const { editor } = this;
    const [at, reach] = this.locate(event);
    const [piece, handle] = [editor.only?.piece, handleAt(editor, at, reach)];
    const grips = piece ? gripsOf(piece) : [];
    if (!grips.length || editor.mode?.type === "cut") return;
    if (piece?.topology.type === "custom") editor.open(editor.mode ?? { type: "points", grip: 0 });
    else if (!handle) editor.addCorner(nearestStep(grips, at)[0], at);
    else if (editor.mode && grips.length > 2) editor.removeCorner(editor.mode.grip);
  };

  readonly onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const { camera } = this.editor;
    const pixels = event.deltaMode ? 16 : 1;
    // A pinch on a trackpad arrives as small steps with Ctrl; a wheel's are large.
    const step = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY * pixels), 25);
    if (event.ctrlKey || event.metaKey) camera.zoomBy(Math.exp(-step / 100), pixelOf(event));
    else camera.pan(xy(-event.deltaX * pixels, -event.deltaY * pixels));
  };

  private locate(event: MouseEvent): [at: Xy, reach: number] {
    const { camera } = this.editor;
    return [camera.toCanvas(pixelOf(event)), REACH_PIXELS[kindOf(event)] / camera.scale];
  }
}

function pixelOf(event: MouseEvent): Xy {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return xy(event.clientX - left, event.clientY - top);
}
