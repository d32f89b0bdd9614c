import {
  mdiCheck,
  mdiDotsVertical,
  mdiPaletteSwatchOutline,
  mdiPlaylistPlay,
  mdiPlus,
} from "@mdi/js";
import { css, html, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineElement } from "../../engine/element";
import { matches } from "../../engine/library";
import { navigate } from "../../shell/route";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon, iconButton } from "../../widgets/icon";
import { promptText, toast } from "../../widgets/messages";
import { caption, emptyState, searchBox, tile } from "../../widgets/parts";
import { counted, dotted, duration } from "../../widgets/text";
import { entryName, glow, type Playlist, type SceneLook, sceneLooks } from "./looks";
import { transport } from "./playlist-page";
import { saveNewScene } from "./saving";
import "./scene-settings";

/** Scenes and playlists. Its paths are `new` and a playlist's ID. */
@define("hc-scenes-view")
export class ScenesView extends EngineElement {
  @property() path = "";
  @state() private search = "";
  @state() private settingsOf = "";
  @state() private newName = "";

  private async createPlaylist(playlists: Playlist[]): Promise<void> {
    const field = { label: "Playlist name" };
    const name = await promptText(this, { heading: "New playlist", action: "Create", field });
    if (!name) return;
    if (playlists.some((each) => each.name.toLowerCase() === name.toLowerCase())) {
      return toast(this, new Error(`A playlist named ${name} exists. Choose another name.`));
    }
    this.newName = name;
    navigate("scenes/new");
  }

  protected override render() {
    const playlists = this.ask<{ playlists: Playlist[] }>("list_playlists")?.playlists;
    const scenes = sceneLooks(this.engine);
    if (!playlists || !scenes) return nothing;
    const isAdmin = this.engine.can("admin");
    const open = playlists.find(({ id }) => id === this.path);
    if (isAdmin && (open || (this.path && this.newName))) {
      return html`<hc-playlist-page .playlist=${open} newName=${this.newName}></hc-playlist-page>`;
    }
    const shownPlaylists = playlists.filter(({ name }) => matches(this.search, name));
    return html`
      <div class="page">
        <header class="row wrap">
          <h1 class="grow">Scenes</h1>
          ${scenes.length + playlists.length ? searchBox("Search", this.search, (text) => (this.search = text)) : nothing}
          <button aria-label="New playlist" ?hidden=${!isAdmin} @click=${() => this.createPlaylist(playlists)}>${icon(mdiPlus)}Playlist</button>
          <button class="primary" ?hidden=${!isAdmin} @click=${() => saveNewScene(this)}>Save as scene</button>
        </header>
        <div class="grid playlists" ?hidden=${!shownPlaylists.length}>${shownPlaylists.map((each) => this.renderPlaylist(each))}</div>
        ${guard([scenes, this.search, isAdmin], () => this.renderScenes(scenes))}
      </div>
      ${this.settingsOf in this.lights.scenes ? html`<hc-scene-settings sceneId=${this.settingsOf} @close=${() => (this.settingsOf = "")}></hc-scene-settings>` : nothing}`;
  }

  private renderPlaylist(playlist: Playlist) {
    const { id, name, entries, beats, seconds, playing, position = -1 } = playlist;
    const showing = entries[position];
    const detail = showing
      ? `Playing ${entryName(showing, this.engine)}`
      : dotted(
          counted(entries.length, "look"),
          `${beats ? counted(beats, "beat") : duration(seconds)} each`,
        );
    return html`
      <article class="card row" aria-label=${name} aria-current=${playing}>
        <button class="entry bare grow" ?inert=${!this.engine.can("admin")} @click=${() => navigate(`scenes/${id}`)}>${tile(mdiPlaylistPlay, playing ? "accent" : "muted")}${caption(name, detail)}</button>
        ${transport(playlist, (command, args) => this.act(command, args))}
      </article>`;
  }

  private renderScenes(scenes: SceneLook[]) {
    if (!scenes.length) {
      const text =
        "Get the room looking right, then save the look. A scene brings it back with one tap, by voice or from an automation.";
      return emptyState(mdiPaletteSwatchOutline, "No scenes yet", text);
    }
    const shown = scenes.filter((each) =>
      matches(this.search, each.name, each.description ?? "", ...each.effects),
    );
    if (!shown.length) return html`<p class="empty">No scene matches.</p>`;
    return html`<div class="grid scenes">${repeat(
      shown,
      ({ id }) => id,
      (each) => this.renderScene(each),
    )}</div>`;
  }

  private renderScene({ id, name, description, effects, colors, active }: SceneLook) {
    const detail = html`<span class="detail truncate">${description || effects.join(", ") || "Dark"}</span>`;
    return html`
      <article class="card scene" aria-label=${name} aria-current=${active}>
        <button class="bare" title=${name} @click=${() => this.act("turn_on_scene", { name: id })}>${glow(colors, "glow")}${caption(name, detail)}</button>
        ${active ? html`<span class="badge">${icon(mdiCheck)}Active</span>` : nothing}
        ${this.engine.can("admin") ? iconButton(mdiDotsVertical, "Settings", () => (this.settingsOf = id)) : nothing}
      </article>`;
  }

  static override styles = [
    panels,
    css`
      .playlists { gap: 12px; }
      .playlists .card { padding: 12px 14px; }
      .scenes { --column: 200px; }
      article[aria-current="true"] { border-color: var(--hc-accent); box-shadow: 0 0 0 1px var(--hc-accent); }
      .scene { position: relative; padding: 0; content-visibility: auto; contain-intrinsic-height: auto 170px; }
      .scene .bare { display: block; width: 100%; text-align: left; outline-offset: -2px; }
      .glow { display: block; height: 112px; border-radius: calc(var(--hc-radius) - 1px) calc(var(--hc-radius) - 1px) 0 0; transition: filter 0.2s; }
      .bare:hover .glow { filter: brightness(1.2); }
      .scene .grow { display: block; padding: 10px 40px 10px 14px; }
      .scene > .icon { position: absolute; right: 2px; bottom: 10px; }
      .badge { position: absolute; top: 10px; left: 10px; color: #fff; background: #000a; pointer-events: none; }
      .badge svg.icon { width: 14px; height: 14px; margin: -2px 3px 0 0; }
      @container studio (max-width: 720px) { .scenes { --column: 150px; gap: 12px; } .glow { height: 88px; } }
    `,
  ];
}
