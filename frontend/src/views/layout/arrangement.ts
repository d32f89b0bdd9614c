import type { EngineClient } from "../../engine/client";
import { latestWins, sleep } from "../../engine/timing";
import type { Named } from "../../engine/types";
import { xy } from "./geometry";
import { laidStraight, type Piece } from "./pieces";
import { countOf } from "./topology";

/** Between the moves of a drag, which each make the engine prepare its effects again. */
const DRAG_PAUSE_MS = 30;

export interface PlacedDevice extends Named {
  led_count: number;
  pieces: Piece[];
  own_segments: { name: string; start: number; count: number }[];
}

interface Placements {
  layout: Named;
  revision: number;
  devices: PlacedDevice[];
}

/** One piece, as it is listed and selected. `start` is its first LED on the device's wire. */
export interface Item {
  key: string;
  label: string;
  device: PlacedDevice;
  piece: Piece;
  index: number;
  start: number;
}

export type Changes = Map<string, Piece[]>;

export const keyOf = (deviceId: string, index: number) => `${deviceId} ${index}`;

/** The devices' places. They change here at once, and the engine is told as fast as it answers. */
export class Arrangement {
  layout?: Named;
  devices = new Map<string, PlacedDevice>();
  items: Item[] = [];
  private taken?: Placements;
  private stored: Changes = new Map();
  private readonly unsent = new Set<string>();
  private sending = 0;
  private acknowledged = { session: 0, revision: 0 };

  constructor(
    private readonly engine: EngineClient,
    private readonly failed: (error: Error) => void,
  ) {}

  /** Takes over what the engine has, unless that is older than what it has been sent. */
  follow(): void {
    if (this.sending) return;
    const reply = this.engine.query<Placements>("get_placements").value;
    const { session, revision } = this.acknowledged;
    if (!reply || reply === this.taken) return;
    if (session === this.engine.session && reply.revision < revision) return;
    this.taken = reply;
    this.layout = reply.layout;
    let waiting = 0;
    const devices = reply.devices.map((device) => {
      const pieces = device.pieces.length ? device.pieces : [standIn(waiting++)];
      const [fresh, known] = [{ ...device, pieces }, this.devices.get(device.id)];
      // What is worked out for a piece is kept for as long as it is the same object.
      return JSON.stringify(known) === JSON.stringify(fresh) ? (known as PlacedDevice) : fresh;
    });
    this.devices = new Map(devices.map((device) => [device.id, device]));
    this.stored = new Map(devices.map(({ id, pieces }) => [id, pieces]));
    this.list();
  }

  /** Devices that have gone, or have another number of LEDs by now, are passed over. */
  change(changes: Changes, dragging: boolean): void {
    for (const [id, pieces] of changes) {
      const device = this.devices.get(id);
      const count = pieces.reduce((sum, piece) => sum + countOf(piece.topology), 0);
      if (!device || (device.led_count && device.led_count !== count)) continue;
      this.devices.set(id, { ...device, pieces });
      this.unsent.add(id);
    }
    this.list();
    this.sending++;
    void this.send(dragging).finally(() => {
      if (!--this.sending) this.onSent();
    });
  }

  onSent = () => {};

  private readonly send = latestWins(async (dragging: boolean) => {
    const moved = [...this.unsent].flatMap((id) => this.devices.get(id) ?? []);
    this.unsent.clear();
    if (!moved.length) return;
    try {
      const devices = moved.map((device) => ({ device: device.id, pieces: this.brief(device) }));
      const reply = await this.engine.call<Placements>("place_devices", { devices, dragging });
      this.acknowledged = { session: this.engine.session, revision: reply.revision };
      for (const { id, pieces } of moved) this.stored.set(id, pieces);
    } catch (error) {
      for (const device of moved) {
        this.devices.set(device.id, { ...device, pieces: this.stored.get(device.id) ?? [] });
      }
      this.list();
      this.failed(error as Error);
    }
    if (dragging) await sleep(DRAG_PAUSE_MS);
  });

  /** Leaves out the free points that the engine has already, which may be thousands. */
  private brief({ id, pieces }: PlacedDevice): Partial<Piece>[] {
    return pieces.map(({ topology, ...rest }, index) =>
      topology.type === "custom" && topology === this.stored.get(id)?.[index]?.topology
        ? rest
        : { ...rest, topology },
    );
  }

  private list(): void {
    this.items = [...this.devices.values()].flatMap((device) => {
      let stop = 0;
      return device.pieces.map((piece, index) => {
        const start = stop;
        stop += countOf(piece.topology);
        const label = piece.name ? `${device.name}: ${piece.name}` : device.name;
        return { key: keyOf(device.id, index), label, device, piece, index, start };
      });
    });
  }
}

/** Something to drag for a device that has never said how many LEDs it has. */
function standIn(number: number): Piece {
  const from = xy(20 + (Math.floor(number / 6) % 4) * 155, 460 - (number % 6) * 28);
  const blank = { name: "", reversed: false } as Piece;
  return laidStraight(blank, from, xy(from.x + 130, from.y), 0);
}
