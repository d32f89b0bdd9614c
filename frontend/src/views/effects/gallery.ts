import { mdiMagnify, mdiMusicNote, mdiStar, mdiStarOutline, mdiTuneVariant } from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineElement } from "../../engine/element";
import { effects, favorites, isFace, matches, presets } from "../../engine/library";
import { status } from "../../engine/showing";
import type { Effect, Named } from "../../engine/types";
import "../../room/room";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import "../../widgets/dialog";
import { textOf } from "../../widgets/field";
import { icon } from "../../widgets/icon";
import { capitalized } from "../../widgets/text";
import { tileStyles } from "../../widgets/thumbnail";
import { PICK_FADE_S } from "../room/look";
import "./pages";

/** An effect, or one of its presets. */
interface Entry extends Named {
  effect: Effect;
  isOwn: boolean;
}

const [ALL, FAVORITES, OWN, PRESETS] = ["all", "favourites", "your own", "presets"];

@define("hc-gallery")
export class Gallery extends EngineElement {
  @state() private search = "";
  @state() private filter = ALL;
  @state() private isTuning = false;

  private entries(): Entry[] {
    const all = (effects(this.engine) ?? []).filter((each) => !isFace(each));
    const byId = new Map(all.map((effect) => [effect.id, effect]));
    return [
      ...all.map((effect) => ({
        id: effect.id,
        name: effect.name,
        effect,
        isOwn: effect.tags.includes("own"),
      })),
      ...(presets(this.engine) ?? []).flatMap(({ id, name, effect_id, built_in }) => {
        const effect = byId.get(effect_id);
        return effect ? [{ id, name, effect, isOwn: !built_in }] : [];
      }),
    ];
  }

  private isListed({ id, name, effect, isOwn }: Entry, marked: Set<string>): boolean {
    const isPreset = id !== effect.id;
    const about = isPreset ? [] : [effect.description, effect.category, ...effect.tags];
    if (!matches(this.search, name, effect.name, ...about)) return false;
    if (this.filter === FAVORITES) return marked.has(id);
    if (this.filter === OWN) return isOwn;
    if (this.filter === PRESETS) return isPreset;
    return [ALL, effect.category].includes(this.filter) && (!isPreset || this.search.trim() !== "");
  }

  private find(search: string, filter: string): void {
    [this.search, this.filter] = [search, filter];
  }

  private tune(isTuning: boolean): void {
    this.isTuning = isTuning;
  }

  protected override render() {
    const entries = this.entries();
    const marked = new Set(favorites(this.engine)?.map(({ id }) => id));
    const listed = entries.filter((entry) => this.isListed(entry, marked));
    const categories = [...new Set(entries.map(({ effect }) => effect.category))].sort();
    const own = entries.some(({ isOwn }) => isOwn) ? [OWN] : [];
    const named = entries.find(({ name }) => name === this.lights.output.light.effect);
    const current = named?.id ?? status(this.engine)?.effect?.id;
    const now = html`<hc-room></hc-room><hc-look></hc-look>`;
    return html`
      <div class="stack">
        <div class="row wrap">
          <label class="search grow">${icon(mdiMagnify)}
            <input type="search" aria-label="Search effects" placeholder="Search: fire, calm, snow…" @input=${(event: Event) => this.find(textOf(event), this.filter)} />
          </label>
          ${this.engine.can("admin") ? html`<hc-pages></hc-pages>` : nothing}
        </div>
        <div class="filters row">
          ${[ALL, FAVORITES, ...own, ...categories, PRESETS].map(
            (each) =>
              html`<button class="chip" aria-pressed=${each === this.filter} @click=${() => this.find(this.search, each)}>${capitalized(each)}</button>`,
          )}
        </div>
        <div class="grid">${repeat(
          listed,
          ({ id }) => id,
          (entry) => this.renderEntry(entry, entry.id === current, marked.has(entry.id)),
        )}</div>
        ${entries.length && !listed.length ? html`<p class="empty">${this.filter === FAVORITES && !marked.size ? "No favourites yet. An effect's star makes it one." : "No effect matches."}</p>` : nothing}
        <button class="tune primary" @click=${() => this.tune(true)}>${icon(mdiTuneVariant)}<span class="truncate">Tune ${named?.name ?? status(this.engine)?.effect?.name}</span></button>
      </div>
      <aside class="card stack">${now}</aside>
      ${this.isTuning ? html`<hc-dialog heading="Now showing" @close=${() => this.tune(false)}><div class="stack">${now}</div></hc-dialog>` : nothing}`;
  }

  private renderEntry({ id, name, effect }: Entry, isCurrent: boolean, isFavorite: boolean) {
    const reason = effect.unavailable;
    return html`
      <div class="entry">
        <button class="tile" title=${effect.description} aria-pressed=${isCurrent} ?disabled=${Boolean(reason)}
          @click=${() => this.act("set_light", { effect: id, transition_s: PICK_FADE_S })}>
          <hc-thumbnail effect=${reason ? "" : id}></hc-thumbnail>
          <span class="row">
            <span class="truncate">${name}</span>
            ${id === effect.id ? nothing : html`<span class="of grow truncate muted">${effect.name}</span>`}
            ${effect.audio_reactive ? html`<span class="music muted" title="Follows music">${icon(mdiMusicNote)}</span>` : nothing}
          </span>
        </button>
        ${reason ? html`<p class="small warning">${capitalized(reason)}</p>` : nothing}
        ${
          this.engine.can("admin")
            ? html`<button class="star plain" aria-label="Favourite: ${name}" aria-pressed=${isFavorite}
                @click=${() => this.act("set_favorite", { effect: id, favorite: !isFavorite })}>${icon(isFavorite ? mdiStar : mdiStarOutline)}</button>`
            : nothing
        }
      </div>`;
  }

  static override styles = [
    shared,
    tileStyles,
    css`
      :host { display: grid; grid-template-columns: minmax(0, 1fr) 330px; gap: 20px; align-items: start; }
      .search { position: relative; min-width: 180px; }
      .search svg { position: absolute; top: calc(50% - 10px); left: 11px; color: var(--hc-muted); }
      .search input[type="search"] { padding-left: 38px; }
      .filters { flex-wrap: wrap; gap: 6px; }
      .filters button { flex: none; }
      .grid { --column: 150px; gap: 16px 14px; margin-top: 6px; }
      .entry { position: relative; display: grid; align-content: start; min-width: 0; }
      .of { font-weight: 400; font-size: 12px; }
      .music { display: flex; margin-left: auto; }
      .music svg.icon { width: 15px; height: 15px; }
      .star, .star:hover { position: absolute; top: 5px; right: 5px; width: 30px; min-height: 30px; padding: 0; border-radius: 50%; color: #fff; background: #0007; }
      .star svg.icon { width: 18px; height: 18px; }
      .star[aria-pressed="true"] { color: #ffc933; }
      @media (hover: hover) { .entry:not(:hover) .star[aria-pressed="false"]:not(:focus-visible) { opacity: 0; } }
      aside { position: sticky; top: 24px; max-height: calc(100dvh - 110px); overflow: auto; }
      hc-room { flex: none; border-radius: 10px; }
      .tune { display: none; position: sticky; bottom: 12px; align-self: center; max-width: 90%; min-height: 44px; padding: 0 20px; border-radius: 22px; box-shadow: var(--hc-shadow); }
      @container studio (max-width: 860px) {
        :host { display: block; }
        aside.stack { display: none; }
        .tune { display: inline-flex; }
        .filters { flex-wrap: nowrap; overflow-x: auto; scrollbar-width: none; }
      }
    `,
  ];
}
