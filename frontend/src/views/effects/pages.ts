import { mdiDeleteOutline, mdiUpload } from "@mdi/js";
import { css, html, nothing } from "lit";
import { query, state } from "lit/decorators.js";
import { EngineError } from "../../engine/connection";
import { EngineElement } from "../../engine/element";
import { effects, isFace } from "../../engine/library";
import type { Effect } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { icon, iconButton } from "../../widgets/icon";
import { confirm } from "../../widgets/messages";
import { capitalized } from "../../widgets/text";

const MOST_MIB = 8;

/** A button that opens the list of HTML effects and faces, to add to it or remove from it. */
@define("hc-pages")
export class Pages extends EngineElement {
  @state() private isOpen = false;
  @state() private isBusy = false;
  @state() private outcomes: { text: string; isError: boolean }[] = [];
  @query("input") private chooser!: HTMLInputElement;

  private open(isOpen: boolean): void {
    [this.isOpen, this.outcomes] = [isOpen, []];
  }

  private async take(): Promise<void> {
    const files = [...(this.chooser.files ?? [])];
    [this.chooser.value, this.outcomes, this.isBusy] = ["", [], true];
    for (const file of files) {
      const outcome = await this.install(file).then(
        (text) => ({ text, isError: false }),
        ({ message }: Error) => ({
          text: message.includes(file.name) ? message : `${file.name}: ${message}`,
          isError: true,
        }),
      );
      this.outcomes = [...this.outcomes, outcome];
    }
    this.isBusy = false;
  }

  private async install(file: File): Promise<string> {
    if (file.size > MOST_MIB * 2 ** 20) throw new Error(`It is larger than ${MOST_MIB} MiB.`);
    const upload_id = await this.engine.upload(file);
    const send = async (overwrite: boolean) => {
      const args = { filename: file.name, upload_id, overwrite };
      const { effect } = await this.engine.call<{ effect: Effect }>("install_page", args);
      return `Installed ${effect.name}.`;
    };
    try {
      return await send(false);
    } catch (error) {
      if (!(error instanceof EngineError && error.details.exists)) throw error;
      const heading = `Replace “${error.details.exists}”?`;
      const text = "A page of this file name is installed. It will be lost.";
      const isWanted = await confirm(this, { heading, text, action: "Replace", danger: true });
      return isWanted ? await send(true) : `Kept ${error.details.exists}.`;
    } finally {
      await this.act("cancel_upload", { upload_id });
    }
  }

  private async removePage({ id, name }: Effect): Promise<void> {
    const text = "Its file is deleted, and lights that show it go dark.";
    if (
      await confirm(this, { heading: `Remove “${name}”?`, text, action: "Remove", danger: true })
    ) {
      this.outcomes = [];
      await this.act("remove_page", { effect: id });
    }
  }

  protected override render() {
    return html`
      <button @click=${() => this.open(true)}>${icon(mdiUpload)}Install a page</button>
      ${this.isOpen ? this.renderDialog() : nothing}`;
  }

  private renderDialog() {
    const pages = (effects(this.engine) ?? []).filter(({ tags }) => tags.includes("page"));
    return html`
      <hc-dialog heading="Pages" @close=${() => this.open(false)}>
        <div class="stack">
          <p class="muted">An HTML effect or face, made for Hypercolor or SignalRGB. It runs in Chromium on the engine's machine, with no network and no files.</p>
          ${this.outcomes.map(({ text, isError }) => html`<p role=${isError ? "alert" : "status"} class=${isError ? "error" : ""}>${text}</p>`)}
          ${pages.length ? html`<ul>${pages.map((each) => this.renderPage(each))}</ul>` : nothing}
          <input type="file" multiple hidden accept=".html,.htm" @change=${this.take} />
        </div>
        <button slot="actions" class="primary" ?disabled=${this.isBusy} @click=${() => this.chooser.click()}>${this.isBusy ? "Installing…" : "Choose files"}</button>
      </hc-dialog>`;
  }

  private renderPage(page: Effect) {
    return html`
      <li>
        <div class="row">
          <span class="grow truncate">${page.name}</span>
          <span class="small muted">${isFace(page) ? "Face" : "Effect"}</span>
          ${iconButton(mdiDeleteOutline, `Remove ${page.name}`, () => this.removePage(page))}
        </div>
        ${page.unavailable ? html`<p class="small warning">${capitalized(page.unavailable)}</p>` : nothing}
      </li>`;
  }

  static override styles = [
    shared,
    css`
      :host { flex: none; }
      ul { margin: 0; padding: 0; list-style: none; }
      li { padding: 4px 0; border-top: 1px solid var(--hc-line); }
      p { overflow-wrap: anywhere; }
    `,
  ];
}
