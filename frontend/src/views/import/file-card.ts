import { mdiAlertCircleOutline, mdiCheck, mdiClose, mdiFileDocumentOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import type { Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { iconButton } from "../../widgets/icon";
import { caption, notice, optionsOf, tile } from "../../widgets/parts";
import "../../widgets/switch";
import { itemListStyles, itemLists } from "./item-lists";
import { type Binding, isShape, type Options, type Preview, type Shape } from "./preview";
import "./shape-card";

const MAX_BYTES = 32 * 2 ** 20;
/** Even with every letter escaped, this much text fits one request. */
const MOST_INLINE_BYTES = 128 * 1024;
const SWITCHES = {
  y_down: "Larger values are lower",
  serpentine: "Every other row runs backwards",
  overwrite: "Replace my own versions",
  take_over: "Take over the new devices now",
  accept_risk: "Add devices with a risky driver",
} as const;

/** One file, from its preview until it has been imported. */
@define("hc-import-file")
export class FileCard extends EngineElement {
  @property({ attribute: false }) file!: File;
  @property({ attribute: false }) dismiss!: () => void;
  @state() private preview?: Preview;
  @state() private problem = "";
  @state() private busy = false;
  private options: Options = {};
  /** By shape. Until the user chooses, the engine does. */
  private bindings?: Map<string, Binding>;
  private source?: Promise<Json>;
  private calls = 0;
  private knownSetUp?: string;

  protected override updated(): void {
    // Another file's import may bring the very device that this one is for.
    const { devices, scenes, output } = this.lights;
    const counts = Object.entries(devices).map(([id, device]) => [id, device.led_count]);
    const setUp = JSON.stringify([counts, scenes, output.palettes]);
    if (setUp === this.knownSetUp || this.busy || this.preview?.applied) return;
    this.knownSetUp = setUp;
    void this.send();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.forgetSource();
  }

  private async send(apply = false): Promise<void> {
    const call = ++this.calls;
    const shapes = this.bindings && [...this.bindings].map(([shape, to]) => ({ shape, ...to }));
    this.busy = true;
    try {
      this.source ??= this.readSource();
      const args = { filename: this.file.name, ...(await this.source), ...this.options };
      const choices = { shapes, apply, drawings: !apply };
      const preview = await this.engine.call<Preview>("import_layout", { ...args, ...choices });
      if (call !== this.calls) return;
      this.preview = preview;
      this.problem = "";
      if (!apply && this.suggestDevice()) return await this.send();
    } catch (error) {
      if (call !== this.calls) return;
      this.problem = (error as Error).message.replace(
        /^(Content: )?(.* cannot be imported: )?/,
        "",
      );
      this.forgetSource();
    }
    this.busy = false;
  }

  /** A lone shape most likely belongs to the only device that has as many LEDs. */
  private suggestDevice(): boolean {
    const [shape] = this.shapes;
    const [only, other] = shape?.same_count ?? [];
    if (this.bindings || !shape || shape.device || !only || other) return false;
    this.bindings = new Map([[shape.name, { device: only.id }]]);
    return true;
  }

  private async readSource(): Promise<Json> {
    if (this.file.size > MAX_BYTES) throw new Error("It is larger than 32 MiB.");
    const content = this.file.size <= MOST_INLINE_BYTES ? await this.file.text() : "";
    const isUtf8 = content && !content.includes("\ufffd") && !content.includes("\0");
    return isUtf8 ? { content } : { upload_id: await this.engine.upload(this.file) };
  }

  private forgetSource(): void {
    this.source
      ?.then(({ upload_id }) => upload_id && this.engine.call("cancel_upload", { upload_id }))
      .catch(() => "It expires by itself.");
    this.source = undefined;
  }

  private get shapes(): Shape[] {
    return this.preview?.items.filter(isShape) ?? [];
  }

  private bind(shape: Shape, binding?: Binding): Promise<void> {
    // Naming a device lets its shape be replaced, so one that is being kept is not named.
    this.bindings ??= new Map(
      this.shapes
        .filter(({ action }) => action !== "keep")
        .map(({ name, device }) => [name, { device: device?.id }]),
    );
    if (binding) this.bindings.set(shape.name, binding);
    else this.bindings.delete(shape.name);
    return this.send();
  }

  private choose(options: Options): Promise<void> {
    this.options = { ...this.options, ...options };
    return this.send();
  }

  protected override render() {
    const { preview, problem, file } = this;
    const mark = problem
      ? tile(mdiAlertCircleOutline, "error")
      : preview?.applied
        ? tile(mdiCheck, "success")
        : tile(mdiFileDocumentOutline);
    return html`
      <article class="card stack" aria-label=${file.name} aria-busy=${this.busy}>
        <div class="item">
          ${mark}${caption(file.name, preview?.label ?? (problem ? "Not imported" : "Reading…"))}
          ${iconButton(mdiClose, `Close ${file.name}`, this.dismiss)}
        </div>
        <div class="stack" ?hidden=${!preview && !problem}>
          ${preview && !preview.applied ? this.renderPreview(preview) : nothing}
          ${notice(problem.replace(/[^.]$/, "$&."), "error")}
          ${preview ? this.renderFooter(preview) : nothing}
        </div>
      </article>`;
  }

  private renderPreview({ items, notes, options }: Preview) {
    const { shapes } = this;
    const isMany = shapes.length > 2;
    const lists = itemLists(
      items.filter((item) => !isShape(item)),
      isMany,
    );
    const leaveAllOut = () => {
      this.bindings = new Map();
      return this.send();
    };
    return html`
      ${
        isMany
          ? html`${lists}<div class="row"><p class="grow muted">Choose a device for each shape. The first LED is green.</p>
              <button class="chip" @click=${leaveAllOut}>Leave all out</button></div>`
          : nothing
      }
      <div class="shapes ${shapes.length > 1 ? "grid" : ""}" ?hidden=${!shapes.length}>${shapes.map(
        (
          shape,
        ) => html`<hc-import-shape ?compact=${isMany} .shape=${shape} .bind=${(to?: Binding) => this.bind(shape, to)}
          .binding=${this.bindings ? this.bindings.get(shape.name) : {}}></hc-import-shape>`,
      )}</div>
      ${isMany ? nothing : lists}
      ${
        notes.length || Object.keys(options).length
          ? html`<div class="group stack">
              ${notes.length ? html`<p class="muted">${notes.join(" ")}</p>` : nothing}
              <div class="options row wrap">${this.renderChoices(options)}</div>
            </div>`
          : nothing
      }`;
  }

  private renderChoices(options: Options) {
    const views = optionsOf({ front: "The front", side: "The side", top: "Above" });
    const switches = Object.entries(SWITCHES).filter(([key]) => key in options);
    return html`
      ${
        "width" in options
          ? html`<hc-text label="Columns" type="number" min="1" placeholder="Not in the file" .value=${String(options.width ?? "")}
              .set=${(text: string) => this.choose({ width: Number(text) || undefined })}></hc-text>`
          : nothing
      }
      ${"view" in options ? html`<hc-select label="Seen from" .options=${views} .value=${options.view} .set=${(view: string) => this.choose({ view })}></hc-select>` : nothing}
      ${switches.map(
        ([
          key,
          label,
        ]) => html`<hc-switch label=${label} .value=${Boolean(options[key as keyof Options])}
          .set=${(isOn: boolean) => this.choose({ [key]: isOn })}></hc-switch>`,
      )}`;
  }

  private renderFooter({ summary, applied, can_apply, items }: Preview) {
    const brought = new Set(items.filter(({ action }) => action === "add").map(({ kind }) => kind));
    const go = (view: string, label: string) =>
      html`<button @click=${() => navigate(view)}>${label}</button>`;
    const actions = applied
      ? [
          brought.has("device") ? go("devices", "Devices") : nothing,
          brought.has("scene") ? go("scenes", "Scenes") : nothing,
          brought.has("device") || brought.has("shape") ? go("layout", "Arrange") : nothing,
        ]
      : html`<button class="primary" ?disabled=${!can_apply || this.busy} @click=${() => this.send(true)}>Import</button>`;
    return html`<footer class="row wrap ${applied ? "" : "pending"}"><p class="grow" role="status">${summary}</p>${actions}</footer>`;
  }

  static override styles = [
    panels,
    itemListStyles,
    css`
      .shapes { --column: 250px; gap: 24px 20px; }
      .options { gap: 8px 32px; align-items: end; }
      .options > :not(hc-switch) { width: 200px; }
      .options hc-switch { padding: 3px 0; }
      .group.stack { padding-top: 12px; }
      footer { gap: 8px 12px; }
      footer p { flex-basis: 190px !important; }
      footer.pending { position: sticky; bottom: 0; margin: 0 -16px -16px; padding: 12px 16px; font-weight: 550; background: var(--hc-card); border-top: 1px solid var(--hc-line); border-radius: 0 0 var(--hc-radius) var(--hc-radius); }
      footer .primary { min-width: 104px; }
      @container studio (max-width: 720px) {
        .options > * { width: 100% !important; }
        footer.pending p { font-size: 12.5px; font-weight: 400; }
      }
    `,
  ];
}
