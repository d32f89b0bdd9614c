import { mdiImageOffOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { property } from "lit/decorators.js";
import type { EngineClient } from "../engine/client";
import { EngineElement } from "../engine/element";
import { sleep } from "../engine/timing";
import { shared } from "../styles/shared";
import { define } from "./define";
import { icon } from "./icon";
import { OnScreen } from "./on-screen";

interface Picture {
  revision: string;
  url?: string;
  problem?: string;
}

const pictures = new WeakMap<EngineClient, Map<string, Picture>>();
/** Thumbnails are asked for one by one, so that those which scroll away are never drawn. */
let queue: Promise<unknown> = Promise.resolve();
const waiting = new Set<Thumbnail>();

export function dataUrl({ mime_type, data }: { mime_type: string; data: string }): string {
  return `data:${mime_type};base64,${data}`;
}

/** For `<button class="tile">` round a thumbnail and its name. */
export const tileStyles = css`
  button.tile { flex-direction: column; align-items: stretch; justify-content: start; gap: 6px; min-width: 0; padding: 0; text-align: left; font-size: 13px; }
  button.tile.tile.tile { background: none; }
  .tile hc-thumbnail { border-radius: 12px; transition: box-shadow 0.12s; }
  .tile:hover hc-thumbnail { box-shadow: 0 0 0 2px var(--hc-page), 0 0 0 4px var(--hc-fill-strong); }
  .tile[aria-pressed="true"] hc-thumbnail { box-shadow: 0 0 0 2px var(--hc-page), 0 0 0 4px var(--hc-accent); }
  .tile > span { padding: 0 2px; }
`;

/** A moving picture of an effect or a preset, by ID. It is fetched once it is on screen. */
@define("hc-thumbnail")
export class Thumbnail extends EngineElement {
  @property() effect = "";
  /** Another palette than its own. */
  @property() palette?: string;
  private readonly onScreen = new OnScreen(this);

  private get known(): Map<string, Picture> {
    if (!pictures.has(this.engine)) pictures.set(this.engine, new Map());
    return pictures.get(this.engine) as Map<string, Picture>;
  }

  private get key(): string {
    return `${this.effect} ${this.palette ?? ""}`;
  }

  private get isWanted(): boolean {
    const isStale = this.known.get(this.key)?.revision !== this.engine.revision("looks");
    return isStale && this.onScreen.isSeen && this.engine.online && this.effect !== "";
  }

  protected override updated(): void {
    if (!this.isWanted || waiting.has(this)) return;
    waiting.add(this);
    queue = queue.then(() => sleep(0)).then(() => Thumbnail.loadFirst());
  }

  /** Loads the waiting thumbnail that comes first in reading order. */
  private static async loadFirst(): Promise<void> {
    const boxes = [...waiting].map((each) => ({ each, box: each.getBoundingClientRect() }));
    const next = boxes.sort((a, b) => a.box.top - b.box.top || a.box.left - b.box.left)[0]?.each;
    if (!next) return;
    if (next.isWanted) await next.load();
    waiting.delete(next);
    next.requestUpdate();
  }

  private async load(): Promise<void> {
    const { effect, palette, key } = this;
    const controls = palette ? { palette } : undefined;
    const revision = this.engine.revision("looks");
    const moving = !matchMedia("(prefers-reduced-motion)").matches;
    try {
      const url = dataUrl(await this.engine.call("get_thumbnail", { effect, controls, moving }));
      this.known.set(key, { revision, url });
    } catch (error) {
      if (this.engine.online) this.known.set(key, { revision, problem: (error as Error).message });
    }
  }

  protected override render() {
    const { url, problem } = this.known.get(this.key) ?? {};
    if (problem) return html`<span title=${problem}>${icon(mdiImageOffOutline)}</span>`;
    return url ? html`<img alt="" src=${url} />` : nothing;
  }

  static override styles = [
    shared,
    css`
      :host { position: relative; aspect-ratio: 3 / 2; overflow: hidden; background: var(--hc-night); }
      img, span { position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover; }
      span { display: grid; place-items: center; color: #fff6; }
    `,
  ];
}
