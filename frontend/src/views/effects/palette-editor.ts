import { mdiArrowLeft, mdiArrowRight, mdiDeleteOutline, mdiPlus, mdiSwapHorizontal } from "@mdi/js";
import { css, html, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { showing } from "../../engine/showing";
import type { Palette } from "../../engine/types";
import { shared } from "../../styles/shared";
import { gradient } from "../../widgets/color";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { textOf } from "../../widgets/field";
import { icon, iconButton } from "../../widgets/icon";
import { confirmDelete } from "../../widgets/messages";
import { saveNamed } from "../../widgets/saving";
import "../../widgets/text-field";

const [FEWEST_STOPS, MOST_STOPS] = [2, 64];

/** Edits one of the user's palettes, or a copy of a built-in one. It fires `close`. */
@define("hc-palette-editor")
export class PaletteEditor extends EngineElement {
  @property({ attribute: false }) palette!: Palette;
  @state() private name = "";
  @state() private colors: string[] = [];
  @state() private chosen = 0;

  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("palette")) return;
    const { name, colors, built_in } = this.palette;
    this.name = built_in && name ? `My ${name}` : name;
    this.colors = colors;
  }

  private close(): void {
    this.dispatchEvent(new Event("close"));
  }

  private change(colors: string[], chosen = this.chosen): void {
    this.colors = colors;
    this.chosen = Math.min(chosen, colors.length - 1);
  }

  private move(from: number, to: number): void {
    const color = this.colors[from];
    if (color && this.colors[to])
      this.change(this.colors.toSpliced(from, 1).toSpliced(to, 0, color), to);
  }

  private add(): void {
    const { colors, chosen } = this;
    if (colors.length < MOST_STOPS)
      this.change(colors.toSpliced(chosen, 0, colors[chosen] as string), chosen + 1);
  }

  private drop(): void {
    if (this.colors.length > FEWEST_STOPS) this.change(this.colors.toSpliced(this.chosen, 1));
  }

  private rename(name: string): void {
    this.name = name;
  }

  private async save(shows: boolean): Promise<void> {
    const name = this.name.trim();
    const overwrite = !this.palette.built_in && name === this.palette.name;
    if (!(await saveNamed(this, "save_palette", { name, colors: this.colors, overwrite }))) return;
    if (shows) await this.act("set_light", { controls: { palette: name } });
    this.close();
  }

  private async delete(): Promise<void> {
    const { name } = this.palette;
    const agrees = await confirmDelete(this, name);
    if (agrees && (await this.act("delete_palette", { name }))) this.close();
  }

  protected override render() {
    const { colors, chosen } = this;
    const isOwn = !this.palette.built_in;
    const canShow = showing(this.engine).effect?.controls.some(({ id }) => id === "palette");
    const recolor = (color: string) => this.change(colors.with(chosen, color));
    const isNamed = this.name.trim() !== "";
    return html`
      <hc-dialog heading=${isOwn ? "Edit palette" : "New palette"} @close=${this.close}>
        <div class="stack">
          <hc-text label="Name" eager .value=${this.name} .set=${(name: string) => this.rename(name)}></hc-text>
          <div class="sample" style="--colors: ${gradient(colors)}"><div class="bar"></div><div class="leds"></div></div>
          <div class="stops">
            ${colors.map(
              (
                color,
                index,
              ) => html`<button class="plain" draggable="true" style="background: ${color}" aria-label="Colour ${index + 1}" aria-pressed=${index === chosen}
                @click=${() => this.change(colors, index)} @dragstart=${() => this.change(colors, index)}
                @dragenter=${() => this.move(this.chosen, index)} @dragover=${(event: Event) => event.preventDefault()}></button>`,
            )}
          </div>
          <div class="row wrap">
            <hc-color title="The chosen colour" .value=${colors[chosen]} .set=${recolor}></hc-color>
            <input class="hex grow" aria-label="Hex colour" maxlength="7" spellcheck="false" .value=${colors[chosen] ?? ""}
              @input=${(event: Event) => /^#[\da-f]{6}$/i.test(textOf(event)) && recolor(textOf(event))} />
            <div class="tools">
              ${iconButton(mdiArrowLeft, "Move left", () => this.move(chosen, chosen - 1))}
              ${iconButton(mdiArrowRight, "Move right", () => this.move(chosen, chosen + 1))}
              ${iconButton(mdiSwapHorizontal, "Reverse", () => this.change(colors.toReversed(), colors.length - 1 - chosen))}
              ${iconButton(mdiDeleteOutline, "Remove this colour", () => this.drop())}
            </div>
          </div>
          <button @click=${this.add}>${icon(mdiPlus)}Add a colour</button>
        </div>
        ${isOwn ? html`<button slot="actions" class="delete quiet danger" @click=${this.delete}>Delete</button>` : nothing}
        ${canShow ? html`<button slot="actions" ?disabled=${!isNamed} @click=${() => this.save(true)}>Save and show</button>` : nothing}
        <button slot="actions" class="primary" ?disabled=${!isNamed} @click=${() => this.save(false)}>Save</button>
      </hc-dialog>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: contents; }
      .sample { display: grid; gap: 12px; padding: 14px; border-radius: 14px; background: var(--hc-night); }
      .bar { height: 64px; border-radius: 8px; background: var(--colors); }
      .leds { height: 14px; background: var(--colors); mask: radial-gradient(circle, #000 4px, transparent 5px) 0 0 / 14px 14px round; }
      .stops { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 8px; padding: 4px; }
      .stops button { width: 32px; min-height: 32px; padding: 0; border: 1px solid var(--hc-fill-strong); border-radius: 50%; }
      .stops button[aria-pressed="true"] { box-shadow: 0 0 0 2px var(--hc-card), 0 0 0 4px var(--hc-accent); }
      input.hex.grow { min-width: 96px; font-family: var(--hc-mono); }
      .tools { display: flex; }
      .delete { margin-right: auto; }
    `,
  ];
}
