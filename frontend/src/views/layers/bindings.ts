import { mdiClose, mdiPlus } from "@mdi/js";
import { html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { effectById, entities } from "../../engine/library";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { textOf } from "../../widgets/field";
import { icon, iconButton } from "../../widgets/icon";
import { caption, notice, numberField, optionsOf } from "../../widgets/parts";
import { titleOf } from "../../widgets/text";
import { TARGETS, type Target } from "./targets";
import type { Binding, Edit, Layer, Range, Signal } from "./types";

/** Marks a target as one of the effect's controls, which only a sensor can drive. */
const CONTROL = "control:";
const KINDS = { audio_band: "The music", time: "A wave", sensor: "A sensor or an entity" };
const BANDS: Record<string, string> = {
  bass: "Bass",
  mid: "Middle",
  treble: "Treble",
  rms: "Loudness",
  peak: "Peak",
  beat_pulse: "Beats",
  onset_pulse: "Every hit",
};
const WAVES = ["sine", "triangle", "saw", "square"];
const FIRST_SIGNALS: Record<string, Signal> = {
  audio_band: { kind: "audio_band", band: "bass" },
  time: { kind: "time", wave: "sine", rate_hz: 0.25 },
  sensor: { kind: "sensor", name: "" },
};

function describe({ kind, band = "", wave = "", rate_hz, name, value }: Signal): string {
  const texts = {
    audio_band: BANDS[band],
    time: `${titleOf(wave)} wave, ${rate_hz} Hz`,
    sensor: name,
    constant: value,
  };
  return `${texts[kind]}`;
}

function withSignal(binding: Binding, kind: string): Binding {
  const map = { ...binding.map, source_min: 0, source_max: kind === "sensor" ? 100 : 1 };
  return { ...binding, map, source: FIRST_SIGNALS[kind] as Signal };
}

/** What drives a layer's numbers and its effect's controls, and the dialog that edits one. */
@define("hc-bindings")
export class Bindings extends EngineElement {
  @property({ attribute: false }) layer!: Layer;
  @property({ attribute: false }) edit!: Edit;
  @state() private draft?: Binding;
  @state() private isNew = false;

  private get targets(): Record<string, Target> {
    const controls = (effectById(this.engine, this.layer.source.effect_id)?.controls ?? [])
      .filter(({ kind }) => ["number", "hue", "area", "boolean"].includes(kind))
      .map(({ id, name, min, max }) => [
        CONTROL + id,
        { label: `Effect: ${name}`, min: min ?? 0, max: max ?? 1, unit: "", factor: 1 },
      ]);
    return { ...TARGETS, ...Object.fromEntries(controls) };
  }

  private get bindings(): Binding[] {
    const ofControls = Object.entries(this.layer.source.control_bindings ?? {}).map(
      ([id, { sensor, sensor_min, sensor_max, target_min, target_max }]): Binding => ({
        target: CONTROL + id,
        source: { kind: "sensor", name: sensor },
        map: { source_min: sensor_min, source_max: sensor_max, target_min, target_max },
      }),
    );
    return [...(this.layer.bindings ?? []), ...ofControls];
  }

  private get freeTargets(): [string, Target][] {
    const taken = this.bindings.map(({ target }) => target);
    return Object.entries(this.targets).filter(([key]) => !taken.includes(key));
  }

  private begin(target: string): void {
    const { min, max, factor } = this.targets[target] as Target;
    const map = {
      source_min: 0,
      source_max: 1,
      ...this.draft?.map,
      target_min: min / factor,
      target_max: max / factor,
    };
    const draft = { source: FIRST_SIGNALS.audio_band as Signal, ...this.draft, target, map };
    const needsSensor = target.startsWith(CONTROL) && draft.source.kind !== "sensor";
    this.open(needsSensor ? withSignal(draft, "sensor") : draft, true);
  }

  private open(draft?: Binding, isNew = false): void {
    this.draft = draft;
    this.isNew = isNew;
  }

  /** Binds a target, or without a binding frees it. */
  private async store(target: string, binding?: Binding): Promise<void> {
    const others = (this.layer.bindings ?? []).filter((each) => each.target !== target);
    const reply = target.startsWith(CONTROL)
      ? this.storeForControl(target.slice(CONTROL.length), binding)
      : this.edit("update_layer", { bindings: binding ? [...others, binding] : others });
    if (await reply) this.open();
  }

  private storeForControl(control: string, binding?: Binding) {
    if (!binding) return this.edit("adjust_controls", { clear_bindings: [control] });
    const { source_min: sensor_min, source_max: sensor_max, ...ends } = binding.map;
    const old = this.layer.source.control_bindings?.[control];
    const sensor = binding.source.name;
    return this.edit("bind_control", { ...old, ...ends, control, sensor, sensor_min, sensor_max });
  }

  protected override render() {
    const [firstFree] = this.freeTargets[0] ?? [];
    const rows = this.bindings.map((binding) => {
      const { target, source, map } = binding;
      const { label = target, unit = "", factor = 1 } = this.targets[target] ?? {};
      const [from, to] = [map.target_min, map.target_max].map(
        (end) => Number((end * factor).toPrecision(3)) + unit,
      );
      return html`
        <div class="row">
          <button class="entry grow" @click=${() => this.open(binding)}>${caption(label, `${describe(source)} · ${from} to ${to}`)}</button>
          ${iconButton(mdiClose, `Unbind ${label}`, () => this.store(target))}
        </div>`;
    });
    return html`
      <div class="stack">
        <div class="row">
          ${caption("Bindings", rows.length ? "" : "Let music, a wave or a sensor move this layer.")}
          <button aria-label="Add a binding" ?hidden=${!firstFree} @click=${() => firstFree && this.begin(firstFree)}>${icon(mdiPlus)}Add</button>
        </div>
        ${rows}
      </div>
      ${this.draft ? this.renderDialog(this.draft) : nothing}`;
  }

  private renderDialog(draft: Binding) {
    const { target, source, map } = draft;
    const { label = target, unit = "", factor = 1 } = this.targets[target] ?? {};
    const end = (text: string, key: keyof Range, scale = 1) =>
      numberField(text, map[key] * scale, (value) =>
        this.revise({ map: { ...map, [key]: value / scale } }),
      );
    const free = this.freeTargets.map(([value, each]) => ({ value, label: each.label }));
    const inUnits = unit && ` (${unit})`;
    const isControl = target.startsWith(CONTROL);
    return html`
      <hc-dialog heading=${this.isNew ? "Add a binding" : label} @close=${() => this.open()}>
        <div class="stack">
          <hc-select label="Drive" ?hidden=${!this.isNew} .options=${free} .value=${target} .set=${(to: string) => this.begin(to)}></hc-select>
          <hc-select label="With" .options=${optionsOf(KINDS)} .value=${source.kind} ?disabled=${isControl}
            hint=${isControl ? "An effect's own controls follow only sensors and entities." : ""}
            .set=${(kind: string) => this.revise(withSignal(draft, kind))}></hc-select>
          ${this.renderSignal(source)}
          ${source.kind === "sensor" ? html`<div class="pair">${end("Low reading", "source_min")}${end("High reading", "source_max")}</div>` : nothing}
          <div class="pair">${end(`When low${inUnits}`, "target_min", factor)}${end(`When high${inUnits}`, "target_max", factor)}</div>
        </div>
        <button slot="actions" @click=${() => this.open()}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${source.name === ""} @click=${() => this.store(target, this.draft)}>Bind</button>
      </hc-dialog>`;
  }

  private revise(changes: Partial<Binding>): void {
    this.draft = { ...(this.draft as Binding), ...changes };
  }

  private renderSignal(source: Signal) {
    const set = (key: keyof Signal) => (value: unknown) =>
      this.revise({ source: { ...source, [key]: value } });
    if (source.kind === "audio_band") {
      return html`
        <hc-select label="Part" .options=${optionsOf(BANDS)} .value=${source.band} .set=${set("band")}></hc-select>
        ${this.lights.output.audio.kind === "none" ? notice("No audio source is chosen yet, so this stays low.") : nothing}`;
    }
    if (source.kind === "time") {
      return html`
        <div class="pair">
          <hc-select label="Shape" .options=${optionsOf(WAVES)} .value=${source.wave} .set=${set("wave")}></hc-select>
          ${numberField("Waves a second", source.rate_hz ?? 0, set("rate_hz"))}
        </div>`;
    }
    if (source.kind === "constant") return numberField("Value", source.value ?? 0, set("value"));
    const readings = this.ask<{ sensors: Record<string, number> }>("list_sensors", {}, 5000);
    const names = { ...readings?.sensors, ...entities(this.engine) };
    return html`
      <input list="names" aria-label="Sensor or entity" placeholder="Such as cpu_load or sensor.washer" autocomplete="off"
        .value=${source.name ?? ""} @input=${(event: Event) => set("name")(textOf(event).trim())} />
      <datalist id="names">${Object.entries(names).map(([name, about]) => html`<option value=${name}>${about}</option>`)}</datalist>`;
  }

  static override styles = panels;
}
