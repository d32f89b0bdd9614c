import { css, html } from "lit";
import { property } from "lit/decorators.js";
import { until } from "lit/directives/until.js";
import type { EngineClient } from "../../engine/client";
import { EngineElement } from "../../engine/element";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { assetById, KINDS } from "./assets";

const pictures = new Map<string, Promise<string | undefined>>();
let queue: Promise<unknown> = Promise.resolve();

/** An asset's picture never changes. They come one at a time, so other commands get through. */
function pictureOf(engine: EngineClient, asset: string): Promise<string | undefined> {
  const key = `${engine.session} ${asset}`;
  const picture =
    pictures.get(key) ??
    queue
      .then(() => engine.call<{ data: string }>("get_asset_picture", { asset }))
      .then(({ data }) => `data:image/webp;base64,${data}`)
      .catch(() => undefined);
  if (!pictures.has(key)) queue = picture;
  pictures.set(key, picture);
  return picture;
}

/** An asset's thumbnail, or its kind's icon. It fills the size that it is given. */
@define("hc-asset-picture")
export class AssetPicture extends EngineElement {
  @property() asset = "";

  protected override render() {
    const asset = assetById(this.engine, this.asset);
    const standIn = icon(KINDS[asset?.kind ?? "image"].icon);
    if (!asset || asset.kind === "camera") return standIn;
    const isPixelArt = Math.max(asset.width ?? 0, asset.height ?? 0) <= 128;
    const picture = pictureOf(this.engine, asset.id).then((address) =>
      address ? html`<img alt="" class=${isPixelArt ? "art" : ""} src=${address} />` : standIn,
    );
    return until(picture, standIn);
  }

  static override styles = [
    shared,
    css`
      :host { position: relative; display: grid; place-items: center; overflow: hidden; color: #8d8d9c; background: var(--hc-night); }
      img { position: absolute; width: 100%; height: 100%; object-fit: var(--fit, cover); }
      .art { image-rendering: pixelated; }
      svg.icon { width: min(50%, 40px); height: auto; }
    `,
  ];
}
