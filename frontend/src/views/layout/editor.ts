import type { EngineClient } from "../../engine/client";
import { Arrangement, type Changes, type Item, keyOf } from "./arrangement";
import { Camera } from "./camera";
import {
  AXES,
  between,
  boxAround,
  CANVAS,
  clamp,
  type Frame,
  type Motion,
  plus,
  type Xy,
} from "./geometry";
import { History } from "./history";
import { frameOf, gripsOf, moved, outlineOf, type Piece, withGrips } from "./pieces";
import { joined, named, split } from "./reshaping";
import { Signals } from "./signals";
import { countOf, MOST_CORNERS } from "./topology";

/** Key presses and slider moves this close together are undone as one. */
const BURST_MS = 1000;

/** What the one selected piece is open for: its points, or a cut after so many LEDs. */
export type Mode = { type: "points"; grip: number } | { type: "cut"; after: number };

/** The state of the Layout view, and every change that it can make. */
export class Editor {
  readonly arrangement: Arrangement;
  readonly signals: Signals;
  readonly camera = new Camera(() => this.notify());
  history = new History();
  mode?: Mode;
  snaps = true;
  /** Whether a pointer is dragging something. */
  isHeld = false;
  /** For a screen reader. */
  news = "";
  private keys = new Set<string>();
  private burstTimer = 0;

  constructor(
    readonly engine: EngineClient,
    readonly notify: () => void,
    readonly failed: (error: Error) => void,
  ) {
    this.arrangement = new Arrangement(engine, failed);
    this.arrangement.onSent = notify;
    this.signals = new Signals(engine, failed);
  }

  get items(): Item[] {
    return this.arrangement.items;
  }

  get selected(): Item[] {
    return this.items.filter(({ key }) => this.keys.has(key));
  }

  /** The selected item, if there is exactly one. */
  get only(): Item | undefined {
    const [first, second] = this.selected;
    return second ? undefined : first;
  }

  get frame(): Frame | undefined {
    const { only, selected } = this;
    if (only) return frameOf(only.piece);
    return selected.length ? boxAround(selected.flatMap(({ piece }) => outlineOf(piece))) : only;
  }

  has(item: Item): boolean {
    return this.keys.has(item.key);
  }

  follow(): void {
    if (this.isHeld) return;
    const before = this.arrangement.layout?.id;
    this.arrangement.follow();
    if (this.arrangement.layout?.id !== before) this.history = new History();
    const { mode, only } = this;
    const isValid =
      only &&
      (mode?.type === "points"
        ? mode.grip < gripsOf(only.piece).length
        : mode && mode.after < countOf(only.piece.topology));
    if (mode && !isValid) this.open(undefined);
  }

  say(news: string): void {
    this.news = news;
    this.notify();
  }

  select(items: Item[]): void {
    this.keys = new Set(items.map(({ key }) => key));
    this.history.close();
    this.open(undefined);
    this.say(this.only ? `${this.only.label} selected` : `${items.length || "Nothing"} selected`);
  }

  toggle(items: Item[]): void {
    const others = this.selected.filter((item) => !items.some(({ key }) => key === item.key));
    this.select(items.every((item) => this.has(item)) ? others : [...others, ...items]);
  }

  open(mode: Mode | undefined): void {
    const { only } = this;
    if (mode?.type === "cut" && only) {
      mode.after = clamp(mode.after, 1, countOf(only.piece.topology) - 1);
      this.signals.showCut(only, mode.after);
      this.news = `Split after LED ${mode.after}`;
    } else if (this.mode?.type === "cut") this.signals.showCut(undefined);
    this.mode = mode;
    this.notify();
  }

  /**
   * Changes some devices as one step. Steps with the same `key` merge: an object for a drag,
   * which `release` ends, or a word for a burst of key presses.
   */
  change(changes: Changes, key?: object | string, keysAfter = this.keys): void {
    const { arrangement } = this;
    const before = new Map(
      [...changes.keys()].map((id) => [id, arrangement.devices.get(id)?.pieces ?? []]),
    );
    const show = (pieces: Changes, keys: Set<string>) => () => {
      arrangement.change(pieces, isFirst && key !== undefined);
      isFirst = false;
      this.keys = keys;
      this.notify();
    };
    let isFirst = true;
    this.history.run({ key, undo: show(before, this.keys), redo: show(changes, keysAfter) });
    if (typeof key === "string") this.endBurstSoon();
  }

  private endBurstSoon(): void {
    clearTimeout(this.burstTimer);
    this.burstTimer = setTimeout(() => this.isHeld || this.history.close(), BURST_MS);
  }

  /** Ends a drag, and has what it changed written to disk. */
  release(key: object): void {
    if (!this.history.isOpen(key)) return;
    this.history.close();
    const devices = new Map(this.selected.map(({ device }) => [device.id, device.pieces]));
    this.arrangement.change(devices, false);
  }

  /** Puts other pieces in the place of the selected ones. */
  replace(pieces: Piece[], key?: object | string): void {
    const changes: Changes = new Map();
    this.selected.forEach(({ device, index, piece }, number) => {
      const present = changes.get(device.id) ?? device.pieces;
      changes.set(device.id, present.with(index, pieces[number] ?? piece));
    });
    this.change(changes, key);
  }

  edit(change: (piece: Piece) => Piece, key?: string): void {
    this.replace(
      this.selected.map(({ piece }) => change(piece)),
      key,
    );
  }

  move(motion: Motion, key?: string): void {
    this.edit((piece) => moved(piece, motion), key);
  }

  moveGrip(index: number, to: Xy, key: object | string): void {
    const piece = this.only?.piece;
    if (piece) this.replace([withGrips(piece, gripsOf(piece).with(index, to))], key);
  }

  /** Adds a corner after another, by default halfway to the next. */
  addCorner(after: number, at?: Xy, key?: object): void {
    const piece = this.only?.piece;
    const grips = piece ? gripsOf(piece) : [];
    const [from, to] = grips.slice(Math.min(after, grips.length - 2));
    if (!piece || !from || !to || grips.length >= MOST_CORNERS) return;
    const grip = grips.indexOf(to);
    this.replace([withGrips(piece, grips.toSpliced(grip, 0, at ?? between(from, to)))], key);
    this.open({ type: "points", grip });
  }

  removeCorner(grip: number): void {
    this.edit((piece) => withGrips(piece, gripsOf(piece).toSpliced(grip, 1)));
    this.open({ type: "points", grip: Math.max(grip - 1, 0) });
  }

  /** Makes the cut that is open, or ends bending. */
  finish(): void {
    if (this.mode?.type === "cut") this.split([this.mode.after]);
    else this.open(undefined);
  }

  split(cuts: number[], names: string[] = []): void {
    if (!this.only) return;
    const { device, index, piece } = this.only;
    const parts = split(piece, cuts).map((each, i) => ({ ...each, name: names[i] ?? each.name }));
    this.open(undefined);
    this.recut(device.id, device.pieces.toSpliced(index, 1, ...parts), index + cuts.length);
    this.say(`Split in ${parts.length} segments`);
  }

  /** The segments that `join` would join: those selected, or one and its neighbour. */
  get joinable(): Item[] {
    const { selected, only } = this;
    const [first, last] = [selected[0], selected.at(-1)];
    if (!first || first.device !== last?.device || first.device.pieces.length < 2) return [];
    const [low, high] = only ? [only.index - 1, only.index] : [first.index, last.index];
    const siblings = this.items.filter(({ device }) => device === first.device);
    return siblings.slice(Math.max(low, 0), Math.max(high, 1) + 1);
  }

  join(items = this.joinable): void {
    const [first] = items;
    if (!first) return;
    const whole = joined(items.map(({ piece }) => piece));
    const { device, index } = first;
    this.recut(device.id, device.pieces.toSpliced(index, items.length, whole), index);
    this.say(`Joined ${items.length} segments`);
  }

  private recut(id: string, pieces: Piece[], selected: number): void {
    this.change(new Map([[id, named(pieces)]]), undefined, new Set([keyOf(id, selected)]));
  }

  /** Sets the selected devices' share of the brightness. */
  trim(trim: number): Promise<unknown> {
    const ids = [...new Set(this.selected.map(({ device }) => device.id))];
    const before = ids.map((id) => this.engine.lights?.devices[id]?.settings.trim);
    let sent: Promise<unknown> = Promise.resolve();
    const send = (trims: unknown[]) => () => {
      const calls = ids.map((device, index) =>
        this.engine.call("update_device", { device, settings: { trim: trims[index] } }),
      );
      sent = Promise.all(calls).catch(this.failed);
    };
    this.history.run({ key: "trim", undo: send(before), redo: send(ids.map(() => trim)) });
    this.endBurstSoon();
    return sent;
  }
}

/** Shortens a move so that the middle of every piece stays on the canvas. */
export function keptOnCanvas(pieces: Piece[], by: Xy): Xy {
  const { centre, size } = boxAround(pieces.map((piece) => frameOf(piece).centre));
  const [to, result] = [plus(centre, by), { ...by }];
  for (const axis of AXES) {
    const half = size[axis] / 2;
    result[axis] = clamp(to[axis], half, CANVAS[axis] - half) - centre[axis];
  }
  return result;
}
