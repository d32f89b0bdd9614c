import { css, html } from "lit";
import { state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { EngineElement } from "../../engine/element";
import { sleep } from "../../engine/timing";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { capitalized } from "../../widgets/text";

const PAUSE_MS = 35;
const TROUBLE_PAUSE_MS = 500;
const BANDS = 24;
const LEVELS = { bass: "Bass", mid: "Middle", treble: "Treble" };

interface Reading {
  levels: Record<string, number>;
  beat: { bpm_estimate: number | null };
  beat_count: number;
  bands: number[];
  problem: string | null;
}

/** The spectrum, levels and tempo of the chosen source. It asks only while it can be seen. */
@define("hc-audio-meter")
export class AudioMeter extends EngineElement {
  @state() private reading?: Reading;
  private isPolling = false;

  private get hasSource(): boolean {
    return this.lights.output.audio.kind !== "none";
  }

  protected override updated(): void {
    if (!this.isPolling && this.hasSource) void this.poll();
  }

  private async poll(): Promise<void> {
    this.isPolling = true;
    while (this.isConnected && this.hasSource) {
      this.reading = await this.engine.call<Reading>("get_audio_meter").catch(() => undefined);
      await sleep(this.reading?.problem === null ? PAUSE_MS : TROUBLE_PAUSE_MS);
      // A hidden tab gets no animation frames.
      await new Promise(requestAnimationFrame);
    }
    this.reading = undefined;
    this.isPolling = false;
  }

  private get message(): string {
    const { problem, levels } = this.reading ?? {};
    if (!this.hasSource)
      return `Nothing is listening. ${this.engine.can("admin") ? "Choose a source below." : "An administrator can choose a source."}`;
    if (problem?.endsWith("ask again") || !levels) return "Opening the source…";
    if (problem)
      return problem === "no signal" ? "No signal" : `No signal. ${capitalized(problem)}.`;
    return levels.overall ? "" : "Silence. Play something.";
  }

  protected override render() {
    const {
      bands = Array<number>(BANDS).fill(0),
      levels = {},
      beat,
      beat_count,
    } = this.reading ?? {};
    const bpm = beat?.bpm_estimate;
    return html`
      <div class="spectrum" role="img" aria-label="Spectrum">
        ${bands.map((level, band) => html`<i style="--level: ${level}; --hue: ${350 - (band * 170) / BANDS}"></i>`)}
      </div>
      <p class="message" role="status">${this.message}</p>
      <div class="row readings">
        ${keyed(beat_count, html`<span class="beat ${beat_count ? "hit" : ""}"></span>`)}
        <p class="tempo"><b>${bpm ? Math.round(bpm) : "–"}</b> BPM</p>
        ${Object.entries(LEVELS).map(
          ([
            key,
            label,
          ]) => html`<div class="level grow small" role="meter" aria-label=${label} aria-valuemax="1" aria-valuenow=${levels[key] ?? 0}>
            ${label}<span><i style="scale: ${levels[key] ?? 0} 1"></i></span>
          </div>`,
        )}
      </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { position: relative; padding: 20px; color: #b9b9cc; background: var(--hc-night); border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
      .spectrum { display: flex; align-items: flex-end; gap: 0.7%; height: clamp(120px, 22dvh, 200px); }
      .spectrum i {
        --color: oklch(0.72 0.21 var(--hue));
        flex: 1; height: calc(4px + 97% * var(--level)); border-radius: 5px; transition: height 70ms linear;
        background: linear-gradient(var(--color), oklch(0.4 0.16 var(--hue)));
        box-shadow: 0 0 22px -4px var(--color);
      }
      .message { position: absolute; inset: 25% 20px auto; text-align: center; font-size: 15px; color: #fff; }
      .readings { gap: 14px; margin-top: 16px; }
      .tempo { min-width: 84px; white-space: nowrap; }
      b { font-size: 26px; font-weight: 650; font-variant-numeric: tabular-nums; color: #fff; }
      .beat { flex: none; width: 14px; height: 14px; border-radius: 50%; background: #fff3; }
      .hit { animation: hit 0.3s ease-out; }
      @keyframes hit { from { scale: 1.35; background: #ff5fa8; } }
      .level span { display: block; height: 4px; margin-top: 4px; overflow: hidden; border-radius: 2px; background: #fff2; }
      .level i { display: block; height: 100%; transform-origin: left; background: #fff; transition: scale 70ms linear; }
    `,
  ];
}
