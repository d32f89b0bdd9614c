import { provide } from "@lit/context";
import { mdiAlertCircleOutline, mdiCheckCircleOutline } from "@mdi/js";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { EngineClient } from "../engine/client";
import { EngineError } from "../engine/connection";
import { engineContext } from "../engine/element";
import { shared } from "../styles/shared";
import { tokens } from "../styles/tokens";
import { define } from "./define";
import "./dialog";
import { icon } from "./icon";
import type { OpenQuestion, Toast } from "./messages";
import { capitalized } from "./text";

const TOAST_MS = 3500;
const ERROR_MS = 8000;
const LONGEST_NAME = 128;

/** The root of the Studio or a card. It gives its content the engine, tokens and messages. */
@define("hc-surface")
export class Surface extends LitElement {
  @provide({ context: engineContext })
  @property({ attribute: false })
  engine!: EngineClient;

  @state() private toast?: Toast;
  @state() private question?: OpenQuestion;
  @query(".toast") private toastElement?: HTMLElement;
  private toastTimer = 0;

  private showToast(toast: Toast): void {
    this.toast = toast;
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(this.hideToast, this.toast.isError ? ERROR_MS : TOAST_MS);
  }

  private hideToast = () => {
    this.toast = undefined;
  };

  private showQuestion(event: CustomEvent<OpenQuestion>): void {
    this.question?.answer(undefined);
    this.question = event.detail;
  }

  private answer(text?: string): void {
    this.question?.answer(text);
    this.question = undefined;
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    // The question stays open, so that what was typed outlasts a restart.
    if (!this.engine.online) this.showToast({ text: EngineError.offline().message, isError: true });
    else this.answer((event.target as HTMLFormElement).querySelector("input")?.value.trim() ?? "");
  }

  protected override updated(changed: PropertyValues): void {
    // Only a popover can lie over a modal dialog.
    if (changed.has("toast")) this.toastElement?.showPopover?.();
  }

  protected override render() {
    return html`
      <slot @hc-toast=${(event: CustomEvent<Toast>) => this.showToast(event.detail)} @hc-question=${this.showQuestion}></slot>
      ${this.question ? keyed(this.question, this.renderQuestion(this.question)) : nothing}
      ${this.toast ? keyed(this.toast, this.renderToast(this.toast)) : nothing}`;
  }

  private renderToast({ text, isError }: Toast) {
    return html`
      <div class="toast row" popover="manual" role=${isError ? "alert" : "status"} @click=${this.hideToast}>
        <span class=${isError ? "error" : "success"}>${icon(isError ? mdiAlertCircleOutline : mdiCheckCircleOutline)}</span>
        <p>${capitalized(text)}</p>
      </div>`;
  }

  private renderQuestion({ heading, text, action, danger, field }: OpenQuestion) {
    return html`
      <hc-dialog heading=${heading} @close=${() => this.answer()}>
        <form id="question" class="stack" @submit=${this.submit}>
          ${text ? html`<p class="muted">${text}</p>` : nothing}
          ${field ? html`<input autofocus required maxlength=${field.maxLength ?? LONGEST_NAME} pattern=".*\\S.*" aria-label=${field.label} placeholder=${field.label} value=${field.value ?? ""} />` : nothing}
        </form>
        <button slot="actions" @click=${() => this.answer()}>Cancel</button>
        <button slot="actions" form="question" class="primary ${danger ? "danger" : ""}">${action}</button>
      </hc-dialog>`;
  }

  static override styles = [
    tokens,
    shared,
    css`
      .toast {
        position: fixed; inset: auto 0 84px; z-index: 10; width: fit-content; margin: 0 auto;
        max-width: min(560px, 100vw - 24px); padding: 12px 18px 12px 14px; gap: 10px;
        color: var(--hc-text); background: var(--hc-card); border: 1px solid var(--hc-line);
        border-radius: 14px; box-shadow: var(--hc-shadow);
      }
    `,
  ];
}
