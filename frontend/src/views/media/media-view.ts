import {
  mdiAccessPoint,
  mdiCctv,
  mdiClose,
  mdiDeleteOutline,
  mdiImageMultipleOutline,
  mdiPencilOutline,
  mdiTrayArrowUp,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { CONFLICT, type EngineError } from "../../engine/connection";
import { EngineElement } from "../../engine/element";
import { matches } from "../../engine/library";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { confirm, promptRename, toast } from "../../widgets/messages";
import { caption, emptyState, optionsOf, searchBox } from "../../widgets/parts";
import "../../widgets/select";
import { byName, capitalized } from "../../widgets/text";
import "./asset-picture";
import { type Asset, assets, describe } from "./assets";
import "./live-dialog";

const MOST_BYTES = 512 * 2 ** 20;
const FADE_S = 0.5;
const SEARCH_FROM = 12;
const FITS = { cover: "Fill", contain: "Show all of it", stretch: "Stretch", tile: "Tile" };

interface Upload {
  file: File;
  share: number;
  problem?: string;
}

/** The assets: add, show, rename and delete. */
@define("hc-media-view")
export class MediaView extends EngineElement {
  @state() private uploads: Upload[] = [];
  @state() private adding?: "stream" | "camera";
  @state() private search = "";
  /** `zones:ID`, `devices:ID`, or `all`. */
  @state() private target = "all";
  @state() private fit = "cover";
  @query("input[type=file]") private chooser!: HTMLInputElement;
  private sending = Promise.resolve();

  private take(files: FileList | null | undefined): void {
    for (const file of this.engine.can("admin") ? (files ?? []) : []) {
      const upload = { file, share: 0 };
      this.uploads = [...this.uploads, upload];
      this.sending = this.sending.then(() => this.send(upload));
    }
    this.chooser.value = "";
  }

  private async send(upload: Upload): Promise<void> {
    const { file } = upload;
    try {
      if (file.size > MOST_BYTES) throw new Error("It is larger than 512 MiB.");
      const upload_id = await this.engine.upload(file, (share) => {
        upload.share = share;
        this.requestUpdate();
      });
      const name = file.name.replace(/(?<=.)\.\w+$/, "").slice(0, 100);
      await this.engine.call("add_asset", { upload_id, name });
      this.forget(upload);
    } catch (error) {
      upload.problem = capitalized((error as Error).message);
      this.requestUpdate();
    }
  }

  private forget(upload: Upload): void {
    this.uploads = this.uploads.filter((each) => each !== upload);
  }

  private async show({ id, name }: Asset): Promise<void> {
    const [kind = "", key] = this.target.split(/:(.*)/);
    const where = key ? { [kind]: [key] } : {};
    const args = { asset: id, fit: this.fit, transition_s: FADE_S, ...where };
    const reply = await this.act<{ problem: string | null }>("show_asset", args);
    if (reply?.problem) toast(this, new Error(`${name} cannot be shown: ${reply.problem}`));
  }

  private async rename({ id: asset, name: value }: Asset): Promise<void> {
    const name = await promptRename(this, "media", value);
    if (name) await this.act("rename_asset", { asset, name });
  }

  private async discard({ id: asset, name }: Asset): Promise<void> {
    const heading = `Delete “${name}”?`;
    if (!(await confirm(this, { heading, action: "Delete", danger: true }))) return;
    try {
      await this.engine.call("delete_asset", { asset });
    } catch (error) {
      const { code, details } = error as EngineError;
      if (code !== CONFLICT || !Array.isArray(details.used_by)) return toast(this, error as Error);
      const text = `It is used by ${details.used_by.join(", ")}.`;
      if (await confirm(this, { heading, text, action: "Delete anyway", danger: true })) {
        await this.act("delete_asset", { asset, force: true });
      }
    }
  }

  private drop(event: DragEvent): void {
    event.preventDefault();
    this.take(event.dataTransfer?.files);
  }

  protected override render() {
    const known = assets(this.engine);
    const isAdmin = this.engine.can("admin");
    return html`
      <div class="page" @dragover=${(event: Event) => event.preventDefault()} @drop=${this.drop}>
        <header class="row wrap">
          <h1 class="grow">Media</h1>
          <button aria-label="Add a stream" ?hidden=${!isAdmin} @click=${() => (this.adding = "stream")}>${icon(mdiAccessPoint)}Stream</button>
          <button aria-label="Add a camera" ?hidden=${!isAdmin || this.engine.connection.standalone} @click=${() => (this.adding = "camera")}>${icon(mdiCctv)}Camera</button>
          <button class="primary" ?hidden=${!isAdmin} @click=${() => this.chooser.click()}>${icon(mdiTrayArrowUp)}Upload</button>
          <input type="file" multiple hidden accept="image/*,video/*,.mkv" @change=${() => this.take(this.chooser.files)} />
        </header>
        ${this.uploads.length ? html`<section class="card list" aria-label="Uploads">${this.uploads.map((each) => this.renderUpload(each))}</section>` : nothing}
        ${known && (known.length ? this.renderAssets(known) : this.renderEmpty(isAdmin))}
      </div>
      ${this.adding ? html`<hc-add-live kind=${this.adding} @close=${() => (this.adding = undefined)}></hc-add-live>` : nothing}`;
  }

  private renderEmpty(isAdmin: boolean) {
    const advice = isAdmin
      ? "Drop pictures, GIFs or videos here to show them on your lights and displays."
      : "An administrator can add pictures, videos and cameras.";
    return emptyState(mdiImageMultipleOutline, "No media yet", advice);
  }

  private renderUpload(upload: Upload) {
    const { file, share, problem } = upload;
    const detail = problem
      ? html`<span class="error" role="alert">${problem}</span>`
      : share < 1
        ? html`<progress aria-label=${file.name} .value=${share}></progress>`
        : "Checking…";
    return html`<div class="item">${caption(file.name, detail)}${problem ? iconButton(mdiClose, "Dismiss", () => this.forget(upload)) : nothing}</div>`;
  }

  private get targets() {
    const { zones, devices } = this.lights;
    const named = (kind: string, entries: [string, { name: string }][]) =>
      entries.map(([id, { name }]) => ({ value: `${kind}:${id}`, label: name, name })).sort(byName);
    return [
      { value: "all", label: "All lights" },
      ...named(
        "zones",
        Object.entries(zones).filter(([, zone]) => zone.light),
      ),
      ...named(
        "devices",
        Object.entries(devices).filter(([, device]) => !device.released),
      ),
    ];
  }

  private renderAssets(all: Asset[]) {
    const shown = all.filter((each) => matches(this.search, each.name, describe(each)));
    return html`
      <div class="pair choices">
        <hc-select label="Show on" .options=${this.targets} .value=${this.target} .set=${(to: string) => (this.target = to)}></hc-select>
        <hc-select label="Fit" .options=${optionsOf(FITS)} .value=${this.fit} .set=${(to: string) => (this.fit = to)}></hc-select>
        ${all.length >= SEARCH_FROM || this.search ? searchBox("Search media", this.search, (text) => (this.search = text)) : nothing}
      </div>
      <div class="grid">${repeat(
        shown,
        ({ id }) => id,
        (asset) => this.renderAsset(asset),
      )}</div>`;
  }

  private renderAsset(asset: Asset) {
    const { id, name, showing, problem } = asset;
    const detail = problem
      ? html`<span class="error">${capitalized(problem)}</span>`
      : html`<span class="detail truncate">${describe(asset)}</span>`;
    const actions = [
      iconButton(mdiPencilOutline, "Rename", () => this.rename(asset)),
      iconButton(mdiDeleteOutline, "Delete", () => this.discard(asset)),
    ];
    return html`
      <article class="card" aria-label=${name} aria-current=${showing}>
        <button class="picture" aria-label="Show ${name}" @click=${() => this.show(asset)}>
          <hc-asset-picture asset=${id}></hc-asset-picture>
          <span class="badge">${showing ? "Showing" : "Show"}</span>
        </button>
        <div class="row wrap">${caption(name, detail)}<span class="actions">${this.engine.can("admin") ? actions : nothing}</span></div>
      </article>`;
  }

  static override styles = [
    panels,
    css`
      .page { min-height: 70dvh; }
      .choices { max-width: 620px; align-items: end; }
      .grid { --column: 230px; }
      article.card { padding: 0; overflow: hidden; }
      article[aria-current="true"] { border-color: var(--hc-accent); box-shadow: 0 0 0 1px var(--hc-accent); }
      article > .row { gap: 0; padding: 8px 4px 8px 12px; }
      article > .row > .grow { flex-basis: 110px; }
      .actions { display: flex; margin-left: auto; }
      .picture { position: relative; display: block; width: 100%; padding: 0; border-radius: 0; outline-offset: -2px; }
      hc-asset-picture { --fit: contain; aspect-ratio: 16 / 10; }
      .badge { position: absolute; top: 8px; left: 8px; color: #fff; background: #000a; opacity: 0; }
      .picture:is(:hover, :focus-visible) .badge { opacity: 1; }
      [aria-current="true"] .badge { color: var(--hc-on-accent); background: var(--hc-accent); opacity: 1; }
      progress { width: 100%; accent-color: var(--hc-accent); }
      @container studio (max-width: 720px) { .grid { --column: 150px; gap: 10px; } }
    `,
  ];
}
