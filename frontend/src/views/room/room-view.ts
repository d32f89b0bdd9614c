import { html } from "lit";
import { EngineElement } from "../../engine/element";
import { effectById } from "../../engine/library";
import type { TypedValues } from "../../engine/types";
import { shared } from "../../styles/shared";
import "../../widgets/controls";
import { define } from "../../widgets/define";
import "../../widgets/effect-picker";

interface Status {
  scene: { zones: { layers: { source: { effect_id: string; controls: TypedValues } }[] }[] };
}

@define("hc-room-view")
export class RoomView extends EngineElement {
  protected override render() {
    const { light } = this.lights.output;
    const source = this.ask<Status>("get_status")?.scene.zones[0]?.layers[0]?.source;
    return html`
      <div class="page">
        <h1>Room</h1>
        <section class="card stack">
          <hc-switch label="Power" .value=${light.on} .set=${(on: boolean) => this.act("set_light", { on })}></hc-switch>
          <hc-slider label="Brightness" min="1" max="100" step="1" unit="%" .value=${light.brightness}
            .set=${(brightness: number) => this.act("set_light", { brightness })}></hc-slider>
          <hc-effect-picker label="Effect" .value=${source?.effect_id} .set=${(effect: string) => this.act("set_light", { effect })}></hc-effect-picker>
          <hc-controls .effect=${effectById(this.engine, source?.effect_id)} .values=${source?.controls ?? {}}
            .set=${(id: string, value: unknown) => this.act("set_light", { controls: { [id]: value } })}></hc-controls>
        </section>
      </div>`;
  }

  static override styles = shared;
}
