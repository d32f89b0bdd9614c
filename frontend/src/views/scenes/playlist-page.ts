import {
  mdiArrowLeft,
  mdiClose,
  mdiDeleteOutline,
  mdiPencilOutline,
  mdiPlay,
  mdiPlaylistPlay,
  mdiSkipNext,
  mdiStop,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import type { Json } from "../../engine/types";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { confirmDelete, promptRename } from "../../widgets/messages";
import { caption, emptyState, moveButtons, numberField, optionsOf } from "../../widgets/parts";
import "./look-picker";
import { entryName, lookPicture, type Playlist, sceneLooks } from "./looks";

const FIRST_BEATS = 32;

/** Start, or while it plays skip and stop. */
export function transport(
  { id, playing }: Playlist,
  act: (command: string, args?: Json) => unknown,
) {
  return playing
    ? [
        iconButton(mdiSkipNext, "Skip", () => act("next_in_playlist")),
        iconButton(mdiStop, "Stop", () => act("stop_playlist")),
      ]
    : html`<button @click=${() => act("start_playlist", { playlist: id })}>${icon(mdiPlay)}Play</button>`;
}

/** Edits a playlist. Without one, the first look that is picked makes it, as `newName`. */
@define("hc-playlist-page")
export class PlaylistPage extends EngineElement {
  @property({ attribute: false }) playlist?: Playlist;
  @property() newName = "";
  /** Entries are named by place, so the next edit must wait for the list that the last one made. */
  @state() private outdated?: Playlist;

  private change = (changes: Json) =>
    this.act("update_playlist", { playlist: this.playlist?.id, ...changes });

  private add = async (entry: Json) => {
    if (this.playlist) return this.change({ add: [entry] });
    const args = { name: this.newName, entries: [entry] };
    const reply = await this.act<{ playlist: Playlist }>("save_playlist", args);
    if (reply) navigate(`scenes/${reply.playlist.id}`);
  };

  private async keep(keep: number[]): Promise<void> {
    if (this.outdated === this.playlist) return;
    this.outdated = this.playlist;
    if (!(await this.change({ keep }))) this.outdated = undefined;
  }

  private async rename({ name: value }: Playlist): Promise<void> {
    const name = await promptRename(this, "playlist", value);
    if (name) await this.change({ name });
  }

  private async discard({ id: playlist, name }: Playlist): Promise<void> {
    if (!(await confirmDelete(this, name, "Its scenes and presets stay."))) return;
    if (await this.act("delete_playlist", { playlist })) navigate("scenes");
  }

  protected override render() {
    const { playlist } = this;
    return html`
      <div class="page">
        <header class="row">
          ${iconButton(mdiArrowLeft, "All scenes", () => navigate("scenes"))}
          <h1 class="grow truncate">${playlist?.name ?? this.newName}</h1>
          ${playlist && [iconButton(mdiPencilOutline, "Rename", () => this.rename(playlist)), iconButton(mdiDeleteOutline, "Delete playlist", () => this.discard(playlist)), transport(playlist, (command, args) => this.act(command, args))]}
        </header>
        <div class="columns">
          ${playlist ? html`<div class="stack">${this.renderEntries(playlist)}${this.renderTiming(playlist)}</div>` : html`<div class="card">${emptyState(mdiPlaylistPlay, "Nothing to play yet", "Add the first scene, preset or effect.")}</div>`}
          <section class="card stack"><h2>Add looks</h2><hc-look-picker .pick=${this.add}></hc-look-picker></section>
        </div>
      </div>`;
  }

  private renderEntries({ entries, position }: Playlist) {
    const scenes = sceneLooks(this.engine);
    const places = [...entries.keys()];
    const rows = entries.map((entry, place) => {
      const name = entryName(entry, this.engine);
      const kind = entry.scene ? "Scene" : entry.preset_id ? "Preset" : "Effect";
      const swap = (step: number) =>
        this.keep(places.with(place, place + step).with(place + step, place));
      return html`
        <div class="row" role="listitem" aria-label=${name}>
          ${lookPicture(
            entry.preset_id ?? entry.effect_id,
            scenes?.find(({ id }) => id === entry.scene?.id),
          )}
          ${caption(name, place === position ? html`<span class="accent">Showing now</span>` : kind)}
          ${entries.length > 1 ? [moveButtons(place, entries.length, swap), iconButton(mdiClose, "Remove", () => this.keep(places.toSpliced(place, 1)))] : nothing}
        </div>`;
    });
    return html`<section class="card list" role="list">${rows}</section>`;
  }

  private renderTiming({ seconds, beats, shuffle, transition_s }: Playlist) {
    const set = (key: string) => (value: unknown) => this.change({ [key]: value });
    return html`
      <section class="card stack">
        <h2>Timing</h2>
        <hc-select label="Move on" .options=${optionsOf({ time: "After a time", beats: "After some beats of the music" })} .value=${beats ? "beats" : "time"}
          .set=${(by: string) => this.change({ beats: by === "beats" ? FIRST_BEATS : 0 })}></hc-select>
        <div class="pair">
          ${beats ? numberField("Beats", beats, set("beats")) : nothing}
          ${numberField(beats ? "Seconds in silence" : "Seconds each", seconds, set("seconds"))}
          ${numberField("Fade (seconds)", transition_s, set("transition_s"))}
        </div>
        <hc-switch label="Shuffle" .value=${shuffle} .set=${set("shuffle")}></hc-switch>
      </section>`;
  }

  static override styles = [panels, css`.list .row { gap: 0; } .emblem { margin-right: 12px; }`];
}
