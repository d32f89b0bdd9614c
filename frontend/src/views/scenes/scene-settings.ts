import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import type { Json, Named } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { confirmDelete } from "../../widgets/messages";
import { numberField, optionsOf } from "../../widgets/parts";
import type { Scene } from "../layers/types";
import { overwriteScene } from "./saving";

const EASINGS = {
  Linear: "Even",
  EaseIn: "Slow start",
  EaseOut: "Slow end",
  EaseInOut: "Slow start and end",
};

/** The dialog for one scene's name and settings. It fires `close`. */
@define("hc-scene-settings")
export class SceneSettings extends EngineElement {
  @property() sceneId = "";

  private close = () => this.dispatchEvent(new Event("close"));
  private change = (changes: Json) => this.act("update_scene", { scene: this.sceneId, ...changes });

  private setOrClear(key: string, value: unknown) {
    return this.change(value === "" ? { clear: [key] } : { [key]: value });
  }

  private async discard({ id: scene, name }: Scene): Promise<void> {
    const text = "It also leaves every playlist, and automations that use it will fail.";
    if (!(await confirmDelete(this, name, text))) return;
    if (await this.act("delete_scene", { scene })) this.close();
  }

  protected override render() {
    const scene = this.ask<Scene>("get_scene", { scene: this.sceneId, brief: true });
    if (!scene) return nothing;
    const { transition, activation_brightness: brightness, unassigned_behavior: outside } = scene;
    const layouts = this.ask<{ layouts: Named[] }>("list_layouts", {}, "set_up")?.layouts ?? [];
    const zones = scene.zones.filter(({ role }) => role !== "display");
    const behaviors = {
      off: "Go dark",
      hold: "Keep their last picture",
      ...Object.fromEntries(zones.map(({ id, name }) => [id, `Show ${name}`])),
    };
    const setOutside = (to: string) =>
      this.change(
        zones.some(({ id }) => id === to) ? { fallback_zone: to } : { unassigned_behavior: to },
      );
    return html`
      <hc-dialog heading="Scene settings" @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" .value=${scene.name} .set=${(name: string) => this.act("rename_scene", { scene: scene.id, name })}></hc-text>
          <hc-text label="Note" placeholder="Optional" .value=${scene.description ?? ""} .set=${(text: string) => this.setOrClear("description", text)}></hc-text>
          <div class="pair">
            ${numberField("Fade (seconds)", transition.duration_ms / 1000, (seconds) => this.change({ transition: { duration_ms: Math.round(seconds * 1000) } }))}
            <hc-select label="Pace" placeholder="Its own curve" .options=${optionsOf(EASINGS)} .value=${transition.easing} .set=${(easing: string) => this.change({ transition: { easing } })}></hc-select>
          </div>
          <hc-switch label="Set the brightness too" .value=${brightness !== null} .set=${(on: boolean) => this.setOrClear("activation_brightness", on ? 1 : "")}></hc-switch>
          <hc-slider label="Brightness" ?hidden=${brightness === null} .value=${brightness ?? 1} .set=${(to: number) => this.change({ activation_brightness: to })}></hc-slider>
          <hc-select label="Layout" ?hidden=${layouts.length < 2} .value=${scene.layout_id ?? ""} .set=${(id: string) => this.setOrClear("layout", id)}
            .options=${[{ value: "", label: "Whichever is active" }, ...layouts.map(({ id, name }) => ({ value: id, label: name }))]}></hc-select>
          <hc-select label="LEDs outside every zone" .options=${optionsOf(behaviors)} .value=${typeof outside === "string" ? outside : outside.fallback} .set=${setOutside}></hc-select>
          <button @click=${() => overwriteScene(this, scene.name)}>Replace with what is showing</button>
        </div>
        <button slot="actions" class="quiet danger" @click=${() => this.discard(scene)}>Delete scene</button>
        <button slot="actions" class="primary" @click=${this.close}>Done</button>
      </hc-dialog>`;
  }

  static override styles = [
    panels,
    css`:host { display: contents; } .danger { margin-right: auto; }`,
  ];
}
