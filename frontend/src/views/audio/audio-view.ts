import { html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import "./meter";
import "./other-inputs";
import "./source";

const LONGEST_DELAY_MS = 5000;

/** What the lights listen to, and the engine's other inputs. */
@define("hc-audio-view")
export class AudioView extends EngineElement {
  protected override render() {
    const { delay_s } = this.lights.output.audio;
    return html`
      <div class="page">
        <header class="row"><h1>Audio</h1></header>
        <hc-audio-meter></hc-audio-meter>
        <section class="card">
          <hc-slider label="Delay" hint="If your speakers are late, drag until the lights land on the beat."
            min="0" max=${LONGEST_DELAY_MS} step="10" unit=" ms" .value=${Math.round(delay_s * 1000)}
            .set=${(ms: number) => this.act("set_audio_delay", { delay_s: ms / 1000 })}></hc-slider>
        </section>
        ${this.engine.can("admin") ? html`<div class="columns"><hc-audio-source></hc-audio-source><hc-other-inputs></hc-other-inputs></div>` : nothing}
      </div>`;
  }

  static override styles = panels;
}
