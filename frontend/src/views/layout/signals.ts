import type { EngineClient } from "../../engine/client";
import { latestWins } from "../../engine/timing";
import type { Item } from "./arrangement";
import { countOf } from "./topology";

/** The test pattern's bar takes three seconds to cross. */
const SWEEP_S = 3;
/** If the page is closed with a cut open, its colours go by themselves. */
const CUT_S = 60;
/** Each mark is an alert of its own, and the engine has room for 256. */
const MOST_MARKS = 32;
export const CUT_COLORS = { before: "#00e070", after: "#ff30c0" };
const OVER_EVERYTHING = { priority: 100, wake: true, brightness: 70 };

/** What the editor shows on the real lights. All are alerts, so the scene stays as it is. */
export class Signals {
  constructor(
    private readonly engine: EngineClient,
    private readonly failed: (error: Error) => void,
  ) {}

  identify(items: Item[]): void {
    for (const device of new Set(items.map((item) => item.device))) {
      const [only, second] = items.filter((item) => item.device === device);
      const segment = (!second && only?.piece.name) || undefined;
      void this.call("identify_device", {
        device: device.id,
        segment,
        mark_first: items.length <= MOST_MARKS,
      });
    }
  }

  sweep(pattern: "Across" | "Down"): void {
    const look = { effect: "test_pattern", controls: { pattern }, ...OVER_EVERYTHING };
    void this.call("show_alert", { id: "Layout sweep", ...look, duration_s: 2 * SWEEP_S - 0.1 });
  }

  /** Lights the two sides of a cut in two colours, or without an item ends that. */
  showCut(item: Item | undefined, after = 0): void {
    void this.sendCut([item, after]);
  }

  private readonly sendCut = latestWins(([item, after]: [Item | undefined, number]) =>
    Promise.all(
      Object.entries(CUT_COLORS).map(([side, color], index) => {
        const id = `Layout cut, ${side}`;
        if (!item) return this.call("clear_alert", { id });
        const edges = [0, after, countOf(item.piece.topology)].map((led) => item.start + led);
        const [first, stop = 0] = edges.slice(index);
        const leds = [{ device: item.device.id, first, last: stop - 1 }];
        return this.call("show_alert", { id, color, leds, duration_s: CUT_S, ...OVER_EVERYTHING });
      }),
    ),
  );

  private call(command: string, args: object): Promise<unknown> {
    return this.engine.call(command, args).catch(this.failed);
  }
}
