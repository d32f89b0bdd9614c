import { mdiClose, mdiPlus, mdiStar, mdiStarOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import { favorites, presets } from "../../engine/library";
import { showing, status } from "../../engine/showing";
import type { Effect, Preset } from "../../engine/types";
import { navigate } from "../../shell/route";
import { shared } from "../../styles/shared";
import "../../widgets/controls";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { confirmDelete, promptText } from "../../widgets/messages";
import { saveNamed } from "../../widgets/saving";

/** How long a look that was picked by hand takes to fade in. */
export const PICK_FADE_S = 0.4;

/** The effect that is showing: its controls and its presets. */
@define("hc-look")
export class Look extends EngineElement {
  private async savePreset(): Promise<void> {
    const name = await promptText(this, {
      heading: "Save as a preset",
      text: "A preset keeps this effect with its controls as they are now.",
      field: { label: "Name" },
      action: "Save",
    });
    if (name && (await saveNamed(this, "save_preset", { name }))) await this.play(name);
  }

  private async deletePreset({ id, name }: Preset): Promise<void> {
    if (await confirmDelete(this, name)) {
      await this.act("delete_preset", { preset: id });
    }
  }

  private play(effect: string): Promise<unknown> {
    return this.act("set_light", { effect, transition_s: PICK_FADE_S });
  }

  protected override render() {
    const { effect, values } = showing(this.engine);
    if (!effect)
      return html`<p class="muted">${status(this.engine) && "No effect is showing."}</p>`;
    const own = presets(this.engine)?.filter(({ effect_id }) => effect_id === effect.id) ?? [];
    const preset = own.find(({ name }) => name === this.lights.output.light.effect);
    return html`
      <div>
        <div class="row">
          <h2 class="grow">${preset?.name ?? effect.name}</h2>
          ${this.engine.can("admin") ? this.renderStar(preset ?? effect) : nothing}
        </div>
        <p class="muted small">${effect.description}</p>
      </div>
      ${this.renderNeed(effect)}
      <hc-controls .effect=${effect} .values=${values} ?disabled=${!this.engine.can("control")}
        .set=${(id: string, value: unknown) => this.act("set_light", { controls: { [id]: value } })}></hc-controls>
      ${this.engine.can("control") ? this.renderPresets(effect, own, preset) : nothing}`;
  }

  private renderStar({ id }: Effect | Preset) {
    const isFavorite = favorites(this.engine)?.some((each) => each.id === id) ?? false;
    return html`<button class="icon plain" title="Favourite" aria-label="Favourite" aria-pressed=${isFavorite}
      @click=${() => this.act("set_favorite", { effect: id, favorite: !isFavorite })}>${icon(isFavorite ? mdiStar : mdiStarOutline)}</button>`;
  }

  private renderNeed(effect: Effect) {
    if (effect.audio_reactive && this.lights.output.audio.kind === "none") {
      return html`<p class="notice small">It follows music, and no audio source is chosen.
        ${this.engine.can("admin") ? html`<button class="link" @click=${() => navigate("audio")}>Choose one</button>` : nothing}</p>`;
    }
    const showsScreen = effect.category === "source" && effect.tags.includes("screen");
    return showsScreen && status(this.engine)?.inputs.screen === "disabled"
      ? html`<p class="notice small">It shows a monitor, and screen capture is off.</p>`
      : nothing;
  }

  private renderPresets(effect: Effect, own: Preset[], current: Preset | undefined) {
    const isAdmin = this.engine.can("admin");
    return html`
      <h3>Presets</h3>
      <div class="row wrap">
        <button class="chip" aria-pressed=${this.lights.output.light.effect === effect.name} @click=${() => this.play(effect.id)}>Default</button>
        ${own.map(
          (
            each,
          ) => html`<button class="chip" aria-pressed=${each === current} @click=${() => this.play(each.id)}><span class="truncate">${each.name}</span></button>
            ${isAdmin && each === current && !each.built_in ? iconButton(mdiClose, "Delete this preset", () => this.deletePreset(each)) : nothing}`,
        )}
        ${isAdmin ? html`<button class="chip quiet muted" @click=${this.savePreset}>${icon(mdiPlus)}Save preset</button>` : nothing}
      </div>`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; flex-direction: column; gap: 12px; }
      h2 { font-size: 18px; }
      button.icon { margin: -6px; }
      button.icon.plain[aria-pressed="true"] { color: #f5b301; background: none; }
      button.link { min-height: 0; padding: 0; background: none; color: var(--hc-accent); }
      .wrap { gap: 6px; }
      .chip.quiet { padding-left: 8px; gap: 4px; }
    `,
  ];
}
