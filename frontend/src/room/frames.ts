import type { EngineClient } from "../engine/client";
import { sleep } from "../engine/timing";
import { fromBase64 } from "./geometry";

const FAILURE_PAUSE_MS = 1000;

interface Frame {
  revision: string;
  geometry: string;
  colors: string;
}

/** Hands over the LEDs' colours while they are wanted, each frame when the last is on screen. */
export async function pullFrames(
  engine: EngineClient,
  isWanted: () => boolean,
  take: (colors: Uint8Array<ArrayBuffer>, geometry: string) => Promise<void>,
  draw?: () => void,
): Promise<void> {
  let known: string | undefined;
  let drawn: Promise<unknown> | undefined;
  while (isWanted() && engine.online) {
    try {
      const frame = await engine.call<Frame>("wait_for_led_colors", { known });
      await drawn;
      await take(fromBase64(frame.colors), frame.geometry);
      known = frame.revision;
      drawn = new Promise(requestAnimationFrame).then(draw);
    } catch {
      known = undefined;
      await sleep(FAILURE_PAUSE_MS);
    }
  }
}
