import { mdiClose } from "@mdi/js";
import { css, html, LitElement } from "lit";
import { property, query } from "lit/decorators.js";
import { shared } from "../styles/shared";
import { define } from "./define";
import { iconButton } from "./icon";

/** A modal dialog, open for as long as it is rendered. It fires `close` when dismissed. */
@define("hc-dialog")
export class Dialog extends LitElement {
  @property() heading = "";
  @property({ type: Boolean, reflect: true }) wide = false;
  @query("dialog") private dialog!: HTMLDialogElement;

  protected override firstUpdated(): void {
    this.dialog.showModal();
    this.querySelector<HTMLElement>("[autofocus]")?.focus();
  }

  private dismiss = () => this.dialog.close();

  protected override render() {
    return html`
      <dialog
        aria-labelledby="heading"
        @close=${() => this.dispatchEvent(new Event("close"))}
        @pointerdown=${(event: Event) => event.target === this.dialog && this.dismiss()}
      >
        <div class="frame" tabindex="-1" autofocus>
          <header class="row">
            <h2 id="heading" class="grow">${this.heading}</h2>
            ${iconButton(mdiClose, "Close", this.dismiss)}
          </header>
          <div class="body"><slot></slot></div>
          <footer class="row wrap"><slot name="actions"></slot></footer>
        </div>
      </dialog>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: contents; }
      dialog {
        width: 460px; max-width: calc(100vw - 24px); max-height: none; padding: 0;
        color: var(--hc-text); background: var(--hc-card); border: 1px solid var(--hc-line);
        border-radius: 20px; box-shadow: var(--hc-shadow);
      }
      :host([wide]) dialog { width: 920px; }
      dialog::backdrop { background: #0009; }
      .frame { display: flex; flex-direction: column; max-height: calc(100dvh - 32px); outline: 0; }
      header { padding: 14px 12px 6px 20px; }
      h2 { font-size: 18px; }
      .body { padding: 6px 20px; overflow: auto; overscroll-behavior: contain; }
      footer { justify-content: flex-end; padding: 10px 20px; }
      ::slotted([slot="actions"]) { margin-bottom: 8px; }
    `,
  ];
}
