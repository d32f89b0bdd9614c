import { html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { notice } from "../../widgets/parts";
import "../../widgets/select";
import "../../widgets/text-field";

const CAMERAS_MS = 30_000;

/** The dialog that adds a stream or a camera. It fires `close`. */
@define("hc-add-live")
export class LiveDialog extends EngineElement {
  @property() kind: "stream" | "camera" = "stream";
  @state() private name = "";
  @state() private source = "";
  @state() private problem = "";
  @state() private isBusy = false;

  private close = () => this.dispatchEvent(new Event("close"));

  private async add(): Promise<void> {
    const { kind, source } = this;
    const name = this.name.trim() || (kind === "stream" ? "Stream" : undefined);
    this.isBusy = true;
    this.problem = "";
    try {
      await this.engine.call(`add_${kind}`, {
        name,
        [kind === "stream" ? "url" : "entity_id"]: source,
      });
      this.close();
    } catch (error) {
      this.problem = (error as Error).message;
    }
    this.isBusy = false;
  }

  private renderCameras() {
    const load = async () => this.engine.connection.entities?.();
    const entities = this.engine.cached("camera names", load, CAMERAS_MS).value;
    if (!entities) return nothing;
    const options = Object.entries(entities)
      .filter(([id]) => id.startsWith("camera."))
      .map(([value, label]) => ({ value, label: label || value }));
    if (!options.length) return notice("Home Assistant has no cameras.");
    const choose = (id: string) => {
      this.source = id;
      this.name = options.find(({ value }) => value === id)?.label ?? "";
    };
    return html`<hc-select label="Camera" .options=${options} .value=${this.source} .set=${choose}></hc-select>`;
  }

  private renderAddress() {
    return html`<hc-text label="Address" eager placeholder="rtsp://user:password@192.168.1.20/live"
      hint="RTSP, RTMP, HLS or MJPEG. Afterwards only its host is shown."
      .value=${this.source} .set=${(url: string) => (this.source = url)}></hc-text>`;
  }

  protected override render() {
    return html`
      <hc-dialog heading="Add a ${this.kind}" @close=${this.close}>
        <div class="stack">
          ${this.kind === "stream" ? this.renderAddress() : this.renderCameras()}
          <hc-text label="Name" eager .value=${this.name} .set=${(name: string) => (this.name = name)}></hc-text>
          ${notice(this.problem, "error")}
        </div>
        <button slot="actions" @click=${this.close}>Cancel</button>
        <button slot="actions" class="primary" ?disabled=${!this.source || this.isBusy} @click=${this.add}>${this.isBusy ? "Connecting…" : "Add"}</button>
      </hc-dialog>`;
  }

  static override styles = panels;
}
