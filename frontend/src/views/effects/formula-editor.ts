import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { palettes } from "../../engine/library";
import type { Effect, JsonSchema } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { confirmDelete } from "../../widgets/messages";
import "../../widgets/palette-picker";
import { saveNamed } from "../../widgets/saving";
import { capitalized } from "../../widgets/text";
import "../../widgets/text-field";
import "./code";
import type { Mistake } from "./code";
import { type Formula, type FormulaControl, partsOf, valueLines } from "./formula";
import "./formula-controls";
import { FormulaPreview } from "./formula-preview";

/** What is being written. `stored` is the effect that it came from, and `saved` its last text. */
export interface Draft {
  formula: Formula;
  saved: Formula;
  stored?: Effect;
}

/** Shows a draft, and gives each change of it to `set`. */
@define("hc-formula-editor")
export class FormulaEditor extends EngineElement {
  @property({ attribute: false }) draft!: Draft;
  @property({ attribute: false }) set!: (draft: Draft | undefined) => void;
  private readonly preview = new FormulaPreview(this);

  private change(part: Partial<Formula>): void {
    this.draft = { ...this.draft, formula: { ...this.draft.formula, ...part } };
    this.set(this.draft);
  }

  private async save(shows: boolean): Promise<void> {
    const { formula, stored } = this.draft;
    const name = formula.name.trim();
    const args = {
      ...partsOf(this.draft.formula),
      name,
      description: formula.description,
      overwrite: name === stored?.name,
    };
    const reply = await saveNamed<{ effect: Effect }>(this, "create_effect", args);
    if (!reply) return;
    this.set({ formula: this.draft.formula, saved: formula, stored: reply.effect });
    if (shows) await this.act("set_light", { effect: reply.effect.id });
  }

  private async delete({ id, name }: Effect): Promise<void> {
    const agrees = await confirmDelete(this, name);
    if (agrees && (await this.act("delete_effect", { effect: id }))) this.set(undefined);
  }

  /** Returns the preview's error by the argument that it is in, or under `other`. */
  private mistakes(): Record<string, Mistake | undefined> {
    const { error } = this.preview;
    if (!error) return {};
    const { parameter = "", column } = error.details as { parameter?: string; column?: number };
    const [part = "", index = 0] = parameter.split(".");
    const message = capitalized(error.message.replace(/^\w+: (column \d+ of `.*?`: )?/, ""));
    const line =
      part === "values" ? (valueLines(this.draft.formula)[Number(index)] ?? 0) : Number(index);
    return {
      [["values", "color", "controls"].includes(part) ? part : "other"]: { line, column, message },
    };
  }

  protected override updated(): void {
    this.preview.follow(partsOf(this.draft.formula));
  }

  protected override render() {
    const { formula, stored } = this.draft;
    const mistakes = this.mistakes();
    const { url, load, error } = this.preview;
    const cannotSave = !formula.name.trim();
    return html`
      <section class="card stack">
        <hc-text label="Name" eager .value=${formula.name} .set=${(name: string) => this.change({ name })}></hc-text>
        <hc-text label="Description" eager .value=${formula.description} .set=${(description: string) => this.change({ description })}></hc-text>
        <hc-code label="Values, one on each line" style="--lines: 5" .value=${formula.values.join("\n")} .mistake=${mistakes.values}
          .set=${(text: string) => this.change({ values: text.split("\n") })}></hc-code>
        <hc-code label="Colour of each LED" .value=${formula.color} .mistake=${mistakes.color}
          .set=${(text: string) => this.change({ color: text.replaceAll("\n", " ") })}></hc-code>
        <hc-formula-controls .value=${formula.controls} .mistake=${mistakes.controls}
          .set=${(controls: FormulaControl[]) => this.change({ controls })}></hc-formula-controls>
        ${this.renderReference()}
      </section>
      <aside class="card stack">
        <div class="preview ${error ? "stale" : ""}">
          ${url ? html`<img alt="The formula on the whole canvas" src=${url} /><img class="strip" alt="The formula on a strip" src=${url} />` : nothing}
        </div>
        <p class="small ${error ? "error" : "muted"}">${error ? (mistakes.other?.message ?? "The picture waits for the mistake to be fixed.") : `It takes ${Math.ceil(load * 100)}% of the work that a formula may take.`}</p>
        <hc-palette-picker label="Palette" .palettes=${palettes(this.engine) ?? []} .value=${formula.palette} .set=${(palette: string) => this.change({ palette })}></hc-palette-picker>
        <div class="row">
          <button class="grow" ?disabled=${cannotSave} @click=${() => this.save(true)}>Save and show</button>
          <button class="primary grow" ?disabled=${cannotSave} @click=${() => this.save(false)}>Save</button>
        </div>
        ${stored ? html`<button class="quiet danger" @click=${() => this.delete(stored)}>Delete</button>` : nothing}
      </aside>`;
  }

  private renderReference() {
    const { commands } =
      this.ask<{ commands: { name: string; input_schema: JsonSchema }[] }>(
        "list_commands",
        {},
        "start",
      ) ?? {};
    const { values, color } =
      commands?.find(({ name }) => name === "preview_formula")?.input_schema.properties ?? {};
    // The engine words the language once, for agents too. Its lists are parted by semicolons.
    const lines = [values, color].flatMap(
      (each) =>
        each?.description?.split(/; |(?<=\w)\. (?=[A-Z])|(?<=and|from|radians): /).slice(1) ?? [],
    );
    return html`
      <details>
        <summary>Names and functions</summary>
        ${lines.map((line) => {
          const [, names, meaning] = /^(.*?): (.*)/.exec(line) ?? [];
          return html`<p class="small muted">${names ? html`<code>${names}</code> ${meaning}` : line.replaceAll("`", "")}</p>`;
        })}
      </details>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr) 380px; gap: var(--hc-gap); align-items: start; }
      aside { position: sticky; top: 24px; }
      .preview { display: grid; gap: 10px; align-content: start; min-height: 180px; padding-bottom: 10px; overflow: hidden; border-radius: 10px; background: var(--hc-night); }
      .stale img { opacity: 0.35; }
      img { width: 100%; aspect-ratio: 4 / 3; object-fit: cover; }
      .strip { height: 12px; aspect-ratio: auto; mask: radial-gradient(circle, #000 3.5px, transparent 4.5px) 0 0 / 12px 12px round; }
      summary { cursor: pointer; font-size: 13px; font-weight: 550; }
      details p { margin-top: 6px; }
      code { color: var(--hc-text); font-size: 12px; }
      @container studio (max-width: 940px) {
        :host { display: flex; flex-direction: column-reverse; align-items: stretch; }
        aside { position: static; }
        img { aspect-ratio: 5 / 2; }
        .preview { min-height: 0; }
      }
    `,
  ];
}
