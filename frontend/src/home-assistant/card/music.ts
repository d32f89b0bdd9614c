import { mdiMusicNote, mdiMusicNoteOff } from "@mdi/js";
import { css, html } from "lit";
import { EngineElement } from "../../engine/element";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { OnScreen } from "../../widgets/on-screen";
import "../../widgets/slider";

const METER_MS = 100;
/** The engine allows more, which would make the slider too coarse. */
const LONGEST_DELAY_MS = 2000;

interface AudioState {
  levels: { overall: number };
  beat: { bpm_estimate: number | null };
}

/** The source, level, tempo and delay. Asking opens the source, so show it only in music mode. */
@define("hc-card-music")
export class Music extends EngineElement {
  private readonly onScreen = new OnScreen(this);

  protected override render() {
    const { name, state, delay_s } = this.lights.output.audio;
    const sound = this.onScreen.isSeen
      ? this.ask<AudioState>("get_audio_state", {}, METER_MS)
      : undefined;
    const level = sound?.levels.overall ?? 0;
    const bpm = sound?.beat.bpm_estimate;
    const isMissed = state === "no_signal";
    return html`
      <div class="row">
        <span class=${isMissed ? "warning" : "muted"}>${icon(isMissed ? mdiMusicNoteOff : mdiMusicNote)}</span>
        <span class="truncate">${name}</span>
        <div class="meter" role="meter" aria-label="Level" aria-valuemax="1" aria-valuenow=${level}>
          <div style="scale: ${level} 1"></div>
        </div>
        <span class="tempo small ${isMissed ? "warning" : "muted"}">${isMissed ? "No signal" : `${bpm ? Math.round(bpm) : "–"} BPM`}</span>
      </div>
      <hc-slider label="Delay" max=${Math.max(LONGEST_DELAY_MS, delay_s * 1000)} step="10" unit=" ms"
        .value=${Math.round(delay_s * 1000)} ?disabled=${!this.engine.can("control")}
        .set=${(ms: number) => this.act("set_audio_delay", { delay_s: ms / 1000 })}></hc-slider>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 10px 12px 6px; border-radius: 12px; background: var(--hc-fill); }
      .meter { flex: 1 0 32px; height: 6px; overflow: hidden; border-radius: 3px; background: var(--hc-fill-strong); }
      .meter div { height: 100%; background: var(--hc-success); transform-origin: left; transition: scale 0.1s linear; }
      .tempo { flex: none; min-width: 52px; text-align: right; font-variant-numeric: tabular-nums; }
    `,
  ];
}
