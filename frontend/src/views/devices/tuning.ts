import { html, nothing } from "lit";
import type { Device, Json } from "../../engine/types";
import "../../widgets/select";
import "../../widgets/slider";
import "../../widgets/switch";
import "../../widgets/text-field";

interface Tuning {
  trim: number;
  white_balance: number[];
  gamma: number;
  channel_order: string;
  max_amps: number;
  led_milliamps: number;
  max_fps: number;
  reversed: boolean;
  as_display: boolean;
  face_fps: number;
}

function orders(letters: string): string[] {
  if (!letters) return [""];
  return [...letters].flatMap((first) =>
    orders(letters.replace(first, "")).map((rest) => first + rest),
  );
}

/** The cards for a device's corrections. `tune` gets those that change. */
export function tuningCards(device: Device, tune: (settings: Json) => unknown) {
  const now = device.settings as unknown as Tuning;
  const set = (key: keyof Tuning) => (value: unknown) => tune({ [key]: value });
  const faceRate = html`<hc-slider label="Face frames a second" min="15" max="60" step="1" .value=${now.face_fps} .set=${set("face_fps")}></hc-slider>`;
  if (device.display) return html`<section class="card stack"><h2>Faces</h2>${faceRate}</section>`;
  const balance = ["Red", "Green", "Blue"].map(
    (label, channel) => html`
      <hc-slider label=${label} style="--hc-accent: ${["#ef4444", "#22c55e", "#3b82f6"][channel]}" .value=${now.white_balance[channel]}
        .set=${(share: number) => tune({ white_balance: now.white_balance.with(channel, share) })}></hc-slider>`,
  );
  return html`
    <section class="card stack">
      <h2>Colour</h2>
      <hc-slider label="Trim" hint="Dims a device that outshines the others." min="1" max="100" step="1" unit="%" .value=${now.trim} .set=${set("trim")}></hc-slider>
      <hc-slider label="Gamma" hint="Raise it if colours look washed out." min="1" max="3" step="0.05" .value=${now.gamma} .set=${set("gamma")}></hc-slider>
      <h3>White balance</h3>
      ${balance}
    </section>
    <section class="card stack">
      <h2>Wiring and power</h2>
      <hc-switch label="Reversed" hint="Its LEDs run the other way." .value=${now.reversed} .set=${set("reversed")}></hc-switch>
      <hc-select label="Channel order" hint="Change it if red shows as green or blue." .value=${now.channel_order}
        .options=${[...orders("RGB"), ...(device.rgbw ? orders("RGBW") : [])]} .set=${set("channel_order")}></hc-select>
      <div class="pair">
        <hc-text label="Power cap (A)" type="number" placeholder="None" .value=${`${now.max_amps || ""}`} .set=${(text: string) => tune({ max_amps: Number(text) })}></hc-text>
        <hc-text label="One white LED (mA)" type="number" .value=${`${now.led_milliamps}`} .set=${(text: string) => tune({ led_milliamps: Number(text) })}></hc-text>
      </div>
      <hc-slider label="Most frames a second" min="1" max="60" step="1" .value=${now.max_fps} .set=${set("max_fps")}></hc-slider>
      <hc-switch label="Show faces" hint="Makes a matrix a display, for a clock or other face." .value=${now.as_display} .set=${set("as_display")}></hc-switch>
      ${now.as_display ? faceRate : nothing}
    </section>`;
}
