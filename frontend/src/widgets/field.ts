import { type CSSResultGroup, css, html, LitElement, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { latestWins } from "../engine/timing";
import { shared } from "../styles/shared";

/** How long an entry outlasts its call, while the engine's own value is on its way. */
const SETTLE_MS = 800;

/**
 * A labelled input. It shows `value`, and calls `set` with each entry. While a promise from `set`
 * is pending only the newest entry waits, and an entry that is not taken up springs back.
 */
export abstract class Field<T> extends LitElement {
  @property() label = "";
  @property() hint = "";
  @property({ type: Boolean, reflect: true }) disabled = false;
  @property({ attribute: false }) value?: T;
  @property({ attribute: false }) set?: (value: T) => unknown;
  @state() private entry?: [T];
  private settleTimer = 0;
  private readonly send = latestWins((value: T) => this.set?.(value));

  protected get shown(): T | undefined {
    return this.entry ? this.entry[0] : this.value;
  }

  protected async enter(value: T): Promise<void> {
    const entry: [T] = [value];
    this.entry = entry;
    clearTimeout(this.settleTimer);
    await this.send(value);
    if (this.entry !== entry) return;
    this.settleTimer = setTimeout(() => {
      this.entry = undefined;
    }, SETTLE_MS);
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has("label") || this.entry?.[0] === this.value) this.entry = undefined;
  }

  protected renderLabel() {
    return this.label ? html`<label for="input" class="truncate">${this.label}</label>` : nothing;
  }

  protected renderHint() {
    return this.hint ? html`<p class="small muted">${this.hint}</p>` : nothing;
  }

  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };

  static override styles: CSSResultGroup = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 4px; }
      :host([disabled]) { opacity: 0.55; }
      :host([disabled]) button { opacity: 1; }
      label { font-size: 13px; font-weight: 550; }
    `,
  ];
}

export function textOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
