import { mdiAccessPoint, mdiCctv, mdiFileGifBox, mdiImageOutline, mdiMovieOutline } from "@mdi/js";
import type { EngineClient } from "../../engine/client";
import type { Named } from "../../engine/types";
import { dotted } from "../../widgets/text";

export const KINDS = {
  image: { label: "Picture", icon: mdiImageOutline },
  animation: { label: "Animation", icon: mdiFileGifBox },
  video: { label: "Video", icon: mdiMovieOutline },
  stream: { label: "Stream", icon: mdiAccessPoint },
  camera: { label: "Camera", icon: mdiCctv },
};

export interface Asset extends Named {
  kind: keyof typeof KINDS;
  width: number | null;
  height: number | null;
  duration_s: number | null;
  origin: string | null;
  entity_id: string | null;
  showing: boolean;
  problem: string | null;
}

export function assets(engine: EngineClient): Asset[] | undefined {
  return engine.query<{ assets: Asset[] }>("list_assets").value?.assets;
}

export function assetById(engine: EngineClient, id: unknown): Asset | undefined {
  return assets(engine)?.find((asset) => asset.id === id);
}

function length(seconds: number): string {
  const whole = Math.max(Math.round(seconds), 1);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export function describe({ kind, width, height, duration_s, origin, entity_id }: Asset): string {
  const size = width && `${width} × ${height}`;
  return dotted(KINDS[kind].label, origin ?? entity_id ?? (duration_s ? length(duration_s) : size));
}
