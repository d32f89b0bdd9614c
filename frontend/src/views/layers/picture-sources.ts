/** The layer sources that are pictures: an asset, a part of the screen, and a web page. */
import { mdiMonitorScreenshot, mdiWeb } from "@mdi/js";
import { html, nothing } from "lit";
import type { Json } from "../../engine/types";
import { notice, numberField, optionsOf, tile } from "../../widgets/parts";
import { assetById, assets } from "../media/assets";
import "./add-media";
import type { SourceKind } from "./types";

const LOOPS = { loop: "Start again", ping_pong: "Go back and forth", none: "Stop" };
const RENDERS = { live: "Follow the page", snapshot: "Take one picture" };
const EDGES = { x: "Left", y: "Top", width: "Part's width", height: "Part's height" };

interface Playback {
  speed: number;
  loop_mode: string;
  start_offset_secs: number;
  auto_play: boolean;
}

function playbackFields(playback: Playback, set: (changes: Partial<Playback>) => unknown) {
  return html`
    <hc-switch label="Play" .value=${playback.auto_play} .set=${(auto_play: boolean) => set({ auto_play })}></hc-switch>
    <hc-slider label="Speed" min="0" max="4" step="0.05" unit="×" .value=${playback.speed} .set=${(speed: number) => set({ speed })}></hc-slider>
    <div class="pair">
      <hc-select label="At the end" .options=${optionsOf(LOOPS)} .value=${playback.loop_mode} .set=${(loop_mode: string) => set({ loop_mode })}></hc-select>
      ${numberField("Start at (seconds)", playback.start_offset_secs, (start_offset_secs) => set({ start_offset_secs }))}
    </div>`;
}

function viewportFields(viewport: unknown, set: (viewport: Json) => unknown, disabled = false) {
  const sliders = Object.entries(EDGES).map(([key, label]) => {
    const [min, max] = key.length === 1 ? [0, 98] : [2, 100];
    return html`<hc-slider label=${label} min=${min} max=${max} step="1" unit="%" ?disabled=${disabled}
      .value=${Math.round(Number((viewport as Json)[key]) * 100)}
      .set=${(percent: number) => set({ ...(viewport as Json), [key]: percent / 100 })}></hc-slider>`;
  });
  return html`<div class="pair">${sliders}</div>`;
}

export const PICTURE_SOURCES: Record<string, SourceKind> = {
  media: {
    name: ({ asset_id }, engine) => assetById(engine, asset_id)?.name ?? "Media",
    picture: ({ asset_id }) =>
      html`<hc-asset-picture class="emblem" asset=${`${asset_id}`}></hc-asset-picture>`,
    adder: (add) => html`<hc-add-media .add=${add}></hc-add-media>`,
    editor({ asset_id, playback }, update, engine) {
      const all = assets(engine);
      const asset = assetById(engine, asset_id);
      const options = all?.map(({ id, name }) => ({ value: id, label: name })) ?? [];
      const isClip = asset?.kind === "animation" || asset?.kind === "video";
      return html`
        <hc-select label="Media" .options=${options} .value=${asset_id} .set=${(id: string) => update({ asset: id })}></hc-select>
        ${notice(all && !asset ? "What this layer showed has been deleted." : asset?.problem)}
        ${isClip ? playbackFields(playback as Playback, (changes) => update({ playback: changes })) : nothing}`;
    },
  },
  screen_region: {
    name: () => "Screen",
    picture: () => tile(mdiMonitorScreenshot),
    adder: () => nothing,
    editor: ({ viewport }, update) =>
      viewportFields(viewport, (screen_region) => update({ screen_region })),
  },
  web_viewport: {
    name: ({ url }) => `${url}`.replace(/^.*\/\//, ""),
    picture: () => tile(mdiWeb),
    adder: () => nothing,
    editor({ url, viewport, render }, update, engine) {
      const set = (changes: Json) => update(changes, "set_web_layer");
      const isLocked = !engine.can("admin");
      return html`
        ${notice(engine.lights?.output.media_problems[`${url}`])}
        <div class="pair">
          <hc-text label="Address" placeholder="${url}/…" ?disabled=${isLocked} .set=${(to: string) => to && set({ url: to })}></hc-text>
          <hc-select label="Updates" .options=${optionsOf(RENDERS)} .value=${render} ?disabled=${isLocked} .set=${(to: string) => set({ render: to })}></hc-select>
        </div>
        ${viewportFields(viewport, (to) => set({ viewport: to }), isLocked)}`;
    },
  },
};
