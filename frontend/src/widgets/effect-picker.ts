import { mdiChevronDown } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../engine/element";
import { effectById, effects, isFace, matches } from "../engine/library";
import type { Effect } from "../engine/types";
import { shared } from "../styles/shared";
import { define } from "./define";
import "./dialog";
import { textOf } from "./field";
import { icon } from "./icon";
import { tileStyles } from "./thumbnail";

/** A button that names an effect, and opens a list to choose another. `set` gets its ID. */
@define("hc-effect-picker")
export class EffectPicker extends EngineElement {
  @property() label = "";
  @property() placeholder = "Choose an effect";
  @property() value?: string;
  @property({ attribute: false }) set?: (id: string) => unknown;
  /** Undefined while the list is closed. */
  @state() private search?: string;

  private find(search: string | undefined): void {
    this.search = search;
  }

  private choose(effect: Effect): void {
    this.search = undefined;
    this.set?.(effect.id);
  }

  protected override render() {
    const name = effectById(this.engine, this.value)?.name ?? this.value;
    return html`
      ${this.label ? html`<label for="open">${this.label}</label>` : nothing}
      <button id="open" @click=${() => this.find("")}>
        <span class="grow truncate">${name || this.placeholder}</span>${icon(mdiChevronDown)}
      </button>
      ${this.search === undefined ? nothing : this.renderList(this.search)}`;
  }

  private renderList(search: string) {
    const found = (effects(this.engine) ?? []).filter(
      (each) => !isFace(each) && matches(search, each.name, each.category, ...each.tags),
    );
    return html`
      <hc-dialog wide heading=${this.placeholder} @close=${() => this.find(undefined)}>
        <div class="stack">
          <input type="search" autofocus aria-label="Search" placeholder="Search" @input=${(event: Event) => this.find(textOf(event))} />
          <div class="grid">
            ${found.map(
              (
                each,
              ) => html`<button class="tile" aria-pressed=${each.id === this.value} title=${each.unavailable ?? each.description}
                ?disabled=${Boolean(each.unavailable)} @click=${() => this.choose(each)}>
                <hc-thumbnail effect=${each.id}></hc-thumbnail><span class="truncate">${each.name}</span>
              </button>`,
            )}
          </div>
        </div>
      </hc-dialog>`;
  }

  static override styles = [
    shared,
    tileStyles,
    css`
      :host { display: flex; flex-direction: column; gap: 4px; }
      label { font-size: 13px; font-weight: 550; }
      #open { padding: 0 9px 0 12px; font-weight: 400; text-align: left; }
      #open svg { color: var(--hc-muted); }
      .stack { height: 70dvh; }
      .grid { --column: 140px; gap: 10px; }
    `,
  ];
}
