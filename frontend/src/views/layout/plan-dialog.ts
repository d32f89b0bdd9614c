import { mdiImagePlusOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { floorPlanOf } from "../../room/floor-plan";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { icon } from "../../widgets/icon";
import { toast } from "../../widgets/messages";
import "../../widgets/slider";
import "../../widgets/switch";
import type { EngineClient } from "../../engine/client";

const LARGEST_MIB = 32;

/** Makes a file the floor plan, or shows why it cannot be. */
export async function usePicture(from: Element, engine: EngineClient, file: File): Promise<void> {
  try {
    if (file.size > LARGEST_MIB * 2 ** 20) {
      throw new Error(`it is larger than ${LARGEST_MIB} MiB`);
    }
    await engine.call("set_floor_plan", { upload_id: await engine.upload(file) });
  } catch (error) {
    toast(from, new Error(`${file.name}: ${(error as Error).message}`));
  }
}

/** Chooses the floor plan, and how it shows. It fires `close`. */
@define("hc-plan-dialog")
export class PlanDialog extends EngineElement {
  @state() private isSending = false;

  private async choose(event: Event): Promise<void> {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (!file) return;
    this.isSending = true;
    await usePicture(this, this.engine, file);
    this.isSending = false;
    input.value = "";
  }

  private readonly close = () => this.dispatchEvent(new Event("close"));

  protected override render() {
    const plan = floorPlanOf(this.engine);
    const setter = (key: string) => (value: unknown) =>
      this.act("set_floor_plan", { [key]: value });
    return html`
      <hc-dialog heading="Floor plan" @close=${this.close}>
        <div class="stack">
          <p class="muted">A plan or a photo of the room to place the lights over. It stays on your engine, and a photo's location is removed.</p>
          <hc-floor-plan ?hidden=${!plan}></hc-floor-plan>
          <input type="file" accept="image/jpeg,image/png,image/webp,image/gif,image/bmp" hidden @change=${this.choose} />
          <button class=${plan ? "" : "primary"} ?disabled=${this.isSending} @click=${() => this.renderRoot.querySelector("input")?.click()}>
            ${icon(mdiImagePlusOutline)}${this.isSending ? "Sending…" : plan ? "Choose another picture" : "Choose a picture"}
          </button>
          ${
            plan
              ? html`
                <hc-slider label="Strength" .value=${plan.opacity} .set=${setter("opacity")}></hc-slider>
                <hc-switch label="Swap light and dark" .value=${plan.inverted} .set=${setter("inverted")}></hc-switch>`
              : nothing
          }
        </div>
        ${plan ? html`<button slot="actions" class="danger" @click=${() => this.act("remove_floor_plan")}>Remove</button>` : nothing}
        <button slot="actions" class=${plan ? "primary" : ""} @click=${this.close}>Done</button>
      </hc-dialog>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: contents; }
      hc-floor-plan { display: block; height: 180px; overflow: hidden; background: var(--hc-night); border-radius: var(--hc-radius-small); }
    `,
  ];
}
