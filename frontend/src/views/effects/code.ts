import { css, html, LitElement, nothing } from "lit";
import { property } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { textOf } from "../../widgets/field";

export interface Mistake {
  /** Counted from 0. */
  line: number;
  /** Counted from 1. Without it, the whole line is wrong. */
  column?: number;
  message: string;
}

const TOKENS = /(#.*)|(\b(?:if|else|and|or|not)\b)|(\b[a-z]\w*(?=\())|(\b\d[\d.]*)|\w+|./gi;
const KINDS = ["comment", "word", "call", "number"];

/** Expressions to edit, coloured, with a mistake underlined. The text area lies over a copy. */
@define("hc-code")
export class Code extends LitElement {
  @property() label = "";
  @property() value = "";
  @property({ attribute: false }) mistake?: Mistake;
  @property({ attribute: false }) set?: (text: string) => unknown;

  protected override render() {
    return html`
      <label for="input">${this.label}</label>
      <div class="box">
        <div class="copy" aria-hidden="true">${this.value.split("\n").map((line, index) => this.renderLine(line, index))}</div>
        <textarea id="input" spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
          aria-invalid=${Boolean(this.mistake)} .value=${live(this.value)}
          @input=${(event: Event) => this.set?.(textOf(event))}></textarea>
      </div>
      ${this.mistake ? html`<p class="small error" role="alert">${this.mistake.message}</p>` : nothing}`;
  }

  private renderLine(line: string, index: number) {
    const mistake = this.mistake?.line === index ? this.mistake : undefined;
    const at = Math.min(mistake?.column ?? 0, line.length) - 1;
    const tokens = [...line.matchAll(TOKENS)].map((token) => {
      const isWrong = at >= token.index && at < token.index + token[0].length;
      const kind = KINDS[token.slice(1).findIndex(Boolean)] ?? "";
      return html`<span class=${isWrong ? "wrong" : kind}>${token[0]}</span>`;
    });
    return html`<div class=${mistake ? "faulty" : ""}>${tokens}${line ? nothing : html`<br />`}</div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 4px; }
      label { font-size: 13px; font-weight: 550; }
      .box { position: relative; border-radius: var(--hc-radius-small); background: var(--hc-fill); }
      .copy, #input { padding: 10px 12px; border: 0; font: 13.5px / 1.7 var(--hc-mono); white-space: pre-wrap; overflow-wrap: anywhere; }
      .copy { min-height: calc(var(--lines, 1) * 1.7em + 20px); }
      #input { position: absolute; inset: 0; height: 100%; overflow: hidden; resize: none; color: transparent; background: none; caret-color: var(--hc-text); }
      .comment { color: var(--hc-muted); }
      .word, .call { color: var(--hc-accent); }
      .number { color: var(--hc-success); }
      .faulty { margin: 0 -12px; padding: 0 12px; background: color-mix(in srgb, var(--hc-error) 12%, transparent); }
      .wrong { color: var(--hc-error); text-decoration: underline wavy; text-underline-offset: 3px; }
      @media (pointer: coarse) { .copy { font-size: 16px; } }
    `,
  ];
}
