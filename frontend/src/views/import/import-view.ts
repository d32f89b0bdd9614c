import { mdiDownloadOutline, mdiTrayArrowUp } from "@mdi/js";
import { css, html } from "lit";
import { query, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineElement } from "../../engine/element";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { caption, tile } from "../../widgets/parts";
import "./file-card";

const FORMATS = {
  WLED: "ledmap.json, 2d-gaps.json, palettes",
  LedFx: "config.json",
  xLights: ".xmodel, xlights_rgbeffects.xml",
  "Hyperion, HyperHDR": "Exported settings",
  SignalRGB: "Components",
  Coordinates: "CSV of x, y or x, y, z",
};

/** Brings in other programs' files, and saves this set-up as one. */
@define("hc-import-view")
export class ImportView extends EngineElement {
  @state() private files: File[] = [];
  @state() private isDraggedOver = false;
  @query("input") private picker!: HTMLInputElement;

  private take(files?: FileList | null): void {
    this.files = [...this.files, ...(files ?? [])];
    this.picker.value = "";
  }

  private onDrag(event: DragEvent): void {
    event.preventDefault();
    this.isDraggedOver = event.type === "dragover";
    if (event.type === "drop") this.take(event.dataTransfer?.files);
  }

  private async download(): Promise<void> {
    const setUp = await this.act("export_setup");
    if (!setUp) return;
    const link = document.createElement("a");
    link.href = URL.createObjectURL(
      new Blob([JSON.stringify(setUp)], { type: "application/json" }),
    );
    link.download = `hypercolor-${new Date().toISOString().slice(0, 10)}.json`;
    link.click();
    URL.revokeObjectURL(link.href);
  }

  protected override render() {
    const { files } = this;
    const dismiss = (file: File) => () => {
      this.files = this.files.filter((other) => other !== file);
    };
    return html`
      <div class="page" @dragover=${this.onDrag} @dragleave=${this.onDrag} @drop=${this.onDrag}>
        <header class="row"><h1>Import</h1></header>
        ${repeat(
          files,
          (file) => file,
          (file) => html`<hc-import-file .file=${file} .dismiss=${dismiss(file)}></hc-import-file>`,
        )}
        <section class="drop ${this.isDraggedOver ? "over" : ""}">
          <div class="empty">
            ${files.length ? "" : html`${icon(mdiTrayArrowUp)}<h2>Bring your set-up along</h2>`}
            <p>${files.length ? "Drop more files here." : "Drop files here. You see what carries over before anything changes."}</p>
            <button class=${files.length ? "" : "primary"} @click=${() => this.picker.click()}>Choose files</button>
            <input type="file" multiple hidden aria-label="Files to import" @change=${() => this.take(this.picker.files)} />
          </div>
          <div class="formats" ?hidden=${files.length > 0}>${Object.entries(FORMATS).map(([name, which]) => caption(name, which))}</div>
        </section>
        <section class="card item wrap">
          ${tile(mdiDownloadOutline)}
          ${caption("Export this set-up", "Devices, layouts, scenes and your library in one file, to import here or on another engine. It has no pairing keys, passwords or pictures.")}
          <button @click=${this.download}>Export</button>
        </section>
      </div>`;
  }

  static override styles = [
    panels,
    css`
      .drop { border: 1.5px dashed color-mix(in srgb, var(--hc-text) 24%, transparent); border-radius: var(--hc-radius); transition: background-color 0.12s; }
      .drop.over { border-color: var(--hc-accent); background: var(--hc-accent-soft); }
      hc-import-file + .drop .empty { flex-flow: row wrap; justify-content: center; padding: 16px; }
      .formats { display: grid; grid-template-columns: repeat(3, 1fr); gap: 16px; max-width: 760px; margin: 0 auto; padding: 0 16px 40px; text-align: center; }
      .card .grow { flex-basis: 200px; }
      @container studio (max-width: 720px) {
        .empty { padding: 32px 16px; }
        .formats { grid-template-columns: repeat(2, minmax(0, 1fr)); padding-bottom: 24px; }
        .card > button { width: 100%; }
      }
    `,
  ];
}
