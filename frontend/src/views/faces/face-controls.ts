import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { entities } from "../../engine/library";
import type { TypedValues } from "../../engine/types";
import { shared } from "../../styles/shared";
import "../../widgets/controls";
import { define } from "../../widgets/define";
import { asEffect, type Face, type FaceControl } from "./displays";

const NAMES_MS = 60_000;

/** A face's controls. Those that name a sensor or an entity offer what there is. */
@define("hc-face-controls")
export class FaceControls extends EngineElement {
  @property({ attribute: false }) face!: Face;
  @property({ attribute: false }) values: TypedValues = {};
  @property({ attribute: false }) set?: (id: string, value: unknown) => unknown;

  /** A default such as `weather.*` tells the domain that the face understands. */
  private suggestions(control: FaceControl): Record<string, string> {
    const known = entities(this.engine);
    const usual = String(control.default_value.value);
    if (usual.endsWith(".*")) {
      const fitting = Object.entries(known).filter(([id]) => id.startsWith(usual.slice(0, -1)));
      return { [usual]: "Chosen automatically", ...Object.fromEntries(fitting) };
    }
    const readings = this.ask<{ sensors: object }>("list_sensors", {}, NAMES_MS)?.sensors ?? {};
    const sensors = Object.keys(readings).map((name) => [name, "A sensor of the engine"]);
    return { ...Object.fromEntries(sensors), ...known };
  }

  protected override render() {
    const effect = asEffect(this.face);
    return this.face.controls.map((control) => {
      const { value } = this.values[control.id] ?? control.default_value;
      const set = (entry: unknown) => this.set?.(control.id, entry);
      if (control.kind === "sensor")
        return html`<hc-text label=${control.name} hint=${control.tooltip ?? ""} .value=${value} .set=${set}
          .suggestions=${this.suggestions(control)}></hc-text>`;
      return html`<hc-controls .effect=${effect} .only=${[control.id]} .values=${this.values} .set=${this.set}></hc-controls>`;
    });
  }

  static override styles = [
    shared,
    css`:host { display: flex; flex-direction: column; gap: 10px; }`,
  ];
}
