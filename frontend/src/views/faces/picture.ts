import { mdiImageOffOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { sleep } from "../../engine/timing";
import type { Json } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { OnScreen } from "../../widgets/on-screen";
import { dataUrl } from "../../widgets/thumbnail";
import type { Display } from "./displays";

const FAILURE_PAUSE_MS = 2000;

/** A gallery's faces are asked for one by one, so that the live picture goes on meanwhile. */
let queue: Promise<unknown> = Promise.resolve();

/** What a display shows, or with `face` how that would look on it. It fits a box of any shape. */
@define("hc-display-picture")
export class DisplayPicture extends EngineElement {
  @property({ attribute: false }) display!: Display;
  @property() face = "";
  @property({ attribute: false }) controls: Json = {};
  /** The most pixels on a side. */
  @property({ type: Number }) size = 480;
  /** The pause between two live pictures. */
  @property({ type: Number }) pauseMs = 1000;
  @state() private url = "";
  @state() private problem = "";
  private isBusy = false;
  private tried = "";
  private readonly onScreen = new OnScreen(this);

  private get request(): Json {
    const controls = this.engine.can("control") ? this.controls : {};
    const face = this.face ? { effect_id: this.face, controls } : {};
    return { device: this.display.id, size: this.size, ...face };
  }

  protected override updated(): void {
    const wanted = JSON.stringify([this.request, this.engine.revision("library")]);
    if (this.isBusy || !this.onScreen.isSeen || !this.engine.online) return;
    if (this.face && wanted === this.tried) return;
    this.isBusy = true;
    this.tried = wanted;
    if (this.face) queue = queue.then(() => this.load(0));
    else void this.load(this.pauseMs);
  }

  private async load(pauseMs: number): Promise<void> {
    try {
      if (this.isConnected)
        this.url = dataUrl(await this.engine.call("get_display_picture", this.request));
      this.problem = "";
    } catch (error) {
      if (this.engine.online) this.problem = (error as Error).message;
    }
    await sleep(pauseMs && this.problem ? FAILURE_PAUSE_MS : pauseMs);
    this.isBusy = false;
    this.requestUpdate();
  }

  protected override render() {
    const { width, height, circular, name } = this.display;
    const picture = this.url
      ? html`<img alt=${this.face ? "" : `What ${name} shows`} src=${this.url} />`
      : nothing;
    return html`<div class=${circular ? "round" : ""} style="--aspect: ${width / height}" title=${this.problem}>
      ${this.problem ? icon(mdiImageOffOutline) : picture}
    </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; place-items: center; container-type: size; }
      div {
        display: grid; place-items: center; overflow: hidden; aspect-ratio: var(--aspect);
        width: min(100cqw, 100cqh * var(--aspect)); border-radius: min(12px, 8cqmin);
        color: #fff6; background: var(--hc-night); box-shadow: var(--frame, none); transition: box-shadow 0.12s;
      }
      .round { border-radius: 50%; }
      img { display: block; width: 100%; height: 100%; min-height: 0; }
    `,
  ];
}
