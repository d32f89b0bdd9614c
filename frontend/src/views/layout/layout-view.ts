import { mdiImageOutline, mdiKeyboardOutline, mdiTransferDown, mdiTransferRight } from "@mdi/js";
import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { ref } from "lit/directives/ref.js";
import { styleMap } from "lit/directives/style-map.js";
import { EngineElement } from "../../engine/element";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { toast } from "../../widgets/messages";
import "../room/welcome";
import { ACTIONS, type Action, actionButton, perform } from "./actions";
import { deviceList } from "./device-list";
import { Editor } from "./editor";
import { xy } from "./geometry";
import { inspector } from "./inspector";
import { OTHER_KEYS, pressKey } from "./keys";
import "./lamps";
import { overlay, overlayStyles } from "./overlay";
import { usePicture } from "./plan-dialog";
import { Pointers } from "./pointers";
import "./saved-layouts";
import { layoutStyles } from "./styles";

/** The layout editor. */
@define("hc-layout-view")
export class LayoutView extends EngineElement {
  @state() private dialog?: "keys" | "plan";
  private editor!: Editor;
  private pointers!: Pointers;
  private listedKey?: string;
  private readonly resizes = new ResizeObserver(([entry]) => {
    if (entry) this.editor.camera.resize(xy(entry.contentRect.width, entry.contentRect.height));
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.editor?.open(undefined);
  }

  private readonly watchSize = (stage?: Element) =>
    stage ? this.resizes.observe(stage) : this.resizes.disconnect();

  private onKey(event: KeyboardEvent): void {
    const [target] = event.composedPath() as HTMLElement[];
    if (!target) return;
    const isOnStage = target.matches(".stage");
    const hasOwnKeys =
      event.ctrlKey || event.metaKey
        ? target.matches("[type=text], [type=number]")
        : target.matches("select, input:not([type=checkbox])") && event.key !== "Escape";
    if (hasOwnKeys || (!isOnStage && /^(Enter| )$/.test(event.key))) return;
    if (event.key === " ") this.pointers.pans = true;
    else if (event.key === "?") this.dialog = "keys";
    else if (this.editor.isHeld) event.key === "Escape" && this.pointers.cancel();
    else if (!pressKey(this.editor, event)) return;
    // Home Assistant has shortcuts of its own on the same letters.
    event.preventDefault();
    event.stopPropagation();
    this.requestUpdate();
  }

  private readonly endPanning = (event: Event) => {
    if (event instanceof KeyboardEvent && event.key !== " ") return;
    this.pointers.pans = false;
    this.requestUpdate();
  };

  private onDrop(event: DragEvent): void {
    event.preventDefault();
    const [file] = event.dataTransfer?.files ?? [];
    if (file) void usePicture(this, this.engine, file);
  }

  protected override update(changed: Map<string, unknown>): void {
    if (this.editor?.engine !== this.engine) {
      const refresh = () => this.requestUpdate();
      this.editor = new Editor(this.engine, refresh, (error) => toast(this, error));
      this.pointers = new Pointers(this.editor, refresh);
    }
    this.editor.follow();
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    // A button that has done its job may be gone, and the keys must go on working.
    if (focused && !focused.isConnected) this.focusStage();
  }

  /** Keeps the list on what was picked on the stage. */
  protected override updated(): void {
    const key = this.editor.only?.key;
    if (key && key !== this.listedKey) {
      [...this.renderRoot.querySelectorAll("li.selected")]
        .at(-1)
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.listedKey = key;
  }

  private focusStage(): void {
    this.renderRoot.querySelector<HTMLElement>(".stage")?.focus({ preventScroll: true });
  }

  protected override render() {
    const { editor } = this;
    if (!editor.arrangement.layout) return nothing;
    if (!editor.items.length) return html`<hc-welcome></hc-welcome>`;
    return html`
      <div class="page" @keydown=${this.onKey}>
        <header class="row">
          <h1>Layout</h1>
          <hc-saved-layouts class="grow"></hc-saved-layouts>
          ${this.renderButton(mdiImageOutline, "Floor plan", () => this.show("plan"))}
          ${this.renderButton(mdiTransferRight, "Sweep across", () => perform(editor, ACTIONS.sweep))}
          ${this.renderButton(mdiTransferDown, "Sweep down", () => perform(editor, ACTIONS.sweepDown))}
        </header>
        <div class="work">
          ${this.renderDesk()}
          <aside>
            ${deviceList(editor, () => this.focusStage())}
            <section class="card stack inspector" aria-label="Selection">${inspector(editor)}</section>
          </aside>
        </div>
        <p class="unseen" role="status">${editor.news}</p>
      </div>
      ${this.dialog === "plan" ? html`<hc-plan-dialog @close=${() => this.show()}></hc-plan-dialog>` : nothing}
      ${this.dialog === "keys" ? this.renderKeys() : nothing}`;
  }

  private show(dialog?: "keys" | "plan"): void {
    this.dialog = dialog;
  }

  private renderButton(path: string, label: string, onClick: () => void) {
    const [first, second] = label.split(" ");
    return html`<button aria-label=${label} title=${label} @click=${onClick}>${icon(path)}<span class="words">${first}<span> ${second}</span></span></button>`;
  }

  private renderDesk() {
    const { editor, pointers } = this;
    const button = (action: Action) => actionButton(editor, action);
    return html`
      <div class="desk" @dragover=${(event: Event) => event.preventDefault()} @drop=${this.onDrop}>
        <div class="stage" tabindex="0" role="application" ${ref(this.watchSize)}
          aria-label="The room. Press N for the next device, the arrows to move it, and ? for all keys."
          style=${styleMap({ cursor: pointers.pans ? "grab" : pointers.cursor })}
          @pointerdown=${pointers.onDown} @pointermove=${pointers.onMove} @pointerleave=${pointers.onLeave}
          @pointerup=${pointers.onUp} @pointercancel=${pointers.onUp}
          @dblclick=${pointers.onDoubleClick} @wheel=${pointers.onWheel}
          @keyup=${this.endPanning} @blur=${this.endPanning}>
          <hc-layout-lamps .editor=${editor} .items=${editor.items} .view=${editor.camera.stamp}></hc-layout-lamps>
          <svg class="overlay" aria-hidden="true">${overlay(editor, pointers)}</svg>
        </div>
        <div class="bar row" role="group" aria-label="Tools">
          ${[ACTIONS.undo, ACTIONS.redo, ACTIONS.snap].map(button)}
          <span class="grow"></span>
          ${button(ACTIONS.zoomOut)}
          <span class="zoom small muted">${Math.round(editor.camera.zoom * 100)}%</span>
          ${[ACTIONS.zoomIn, ACTIONS.fit].map(button)}
          <span class="help">${iconButton(mdiKeyboardOutline, "Keys", () => this.show("keys"))}</span>
        </div>
      </div>`;
  }

  private renderKeys() {
    const keys = [
      ...Object.entries(OTHER_KEYS),
      ...Object.values<Action>(ACTIONS).map(({ label, key }) => [label, key]),
    ];
    return html`
      <hc-dialog heading="Keys" wide @close=${() => this.show()}>
        <dl class="keys">
          ${keys.map(([label, key]) => html`<div class="row"><dt>${label}</dt><dd><code>${key}</code></dd></div>`)}
        </dl>
      </hc-dialog>`;
  }

  static override styles = [shared, layoutStyles, overlayStyles];
}
