import { css, html, nothing, svg } from "lit";
import { property } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { caption, notice, optionsOf } from "../../widgets/parts";
import "../../widgets/select";
import { byName, counted } from "../../widgets/text";
import "../../widgets/text-field";
import type { Binding, Drawing, Shape } from "./preview";

const FITS = {
  "": "Keep its count",
  stretch: "Stretch it to fit",
  cut: "Use the LEDs that both have",
};
const MAPPERS = { yes: "Yes, it applies this map", no: "No, its LEDs are in order" };
/** Past this, the line of the wire hides the shape. */
const MOST_WIRED = 400;

/** One shape of a file: its drawing, and the device that it is for. */
@define("hc-import-shape")
export class ShapeCard extends EngineElement {
  @property({ attribute: false }) shape!: Shape;
  @property({ attribute: false }) binding?: Binding;
  /** Takes undefined for a shape that is left out. */
  @property({ attribute: false }) bind!: (binding?: Binding) => unknown;

  protected override render() {
    const { shape } = this;
    const isProblem = shape.action === "problem";
    return html`
      <section class=${this.binding ? "" : "unchosen"} aria-label=${shape.name}>
        ${drawn(shape.drawing, shape.name)}
        <div class="stack">
          <div class="row">${caption(shape.name, counted(shape.led_count, "LED"))}</div>
          ${this.renderChoices()}
          ${!isProblem && this.binding && shape.device ? html`<p class=${shape.action === "replace" ? "warning" : ""}>${shape.detail}</p>` : nothing}
          ${shape.notes.length ? html`<p class="small muted">${shape.notes.join(" ")}</p>` : nothing}
        </div>
      </section>`;
  }

  private renderChoices() {
    const { shape, binding } = this;
    const devices = Object.entries(this.lights.devices)
      .filter(([, device]) => device.led_count || !device.display)
      .map(([id, device]) => ({ id, ...device }))
      .sort(byName);
    const options = [
      { value: "virtual", label: "A new virtual device" },
      ...devices.map(({ id, name, led_count }) => ({
        value: id,
        label: led_count ? `${name} (${counted(led_count, "LED")})` : name,
      })),
      { value: "none", label: "Nothing: leave it out" },
    ];
    const chosen = binding ? (binding.device ?? shape.device?.id ?? "virtual") : "none";
    const device = this.lights.devices[chosen];
    const choose = (value: string) =>
      this.bind(value === "none" ? undefined : value === "virtual" ? {} : { device: value });
    const change = (changes: Binding) => this.bind({ ...binding, device: chosen, ...changes });
    const differs = device?.led_count && device.led_count !== shape.led_count;
    const isCounted =
      shape.needs === "fit" || binding?.fit || binding?.first !== undefined || shape.first;
    const mapped = binding?.mapped_by_device;
    return html`
      <hc-select label="Put it on" .options=${options} .value=${chosen} .set=${choose}></hc-select>
      ${notice(shape.action === "problem" ? shape.detail : null)}
      ${
        isCounted || (differs && shape.needs === "first")
          ? html`<div class="pair">
              <hc-select label="LED counts differ" .options=${optionsOf(FITS)} .value=${binding?.fit ?? (shape.needs === "fit" ? undefined : "")}
                .set=${(fit: string) => change({ fit: fit || undefined })}></hc-select>
              <hc-text label="Start at LED" type="number" min="0" placeholder="0 is the first"
                .value=${String(binding?.first ?? (shape.first || ""))}
                .set=${(text: string) => change({ first: text ? Number(text) : undefined })}></hc-text>
            </div>`
          : nothing
      }
      ${
        shape.needs === "mapped_by_device" || mapped !== undefined
          ? html`<hc-select label="Does the device reorder its LEDs?" .options=${optionsOf(MAPPERS)}
              .value=${mapped === undefined ? undefined : mapped ? "yes" : "no"}
              .set=${(answer: string) => change({ mapped_by_device: answer === "yes" })}></hc-select>`
          : nothing
      }`;
  }

  static override styles = [
    panels,
    css`
      :host { container-type: inline-size; }
      section { display: grid; gap: 12px 20px; align-content: start; }
      @container (min-width: 560px) { section { grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); } }
      .stack { gap: 8px; max-width: 480px; }
      svg { width: 100%; aspect-ratio: 16 / 10; padding: 14px; overflow: visible; border-radius: var(--hc-radius-small); background: var(--hc-night); fill: none; stroke-linecap: round; stroke-linejoin: round; }
      path { vector-effect: non-scaling-stroke; }
      .wire { stroke: #fff3; }
      .leds { stroke: #ffc861; }
      .first { stroke: #3dff8b; stroke-width: 9; }
      @container studio (max-width: 720px) {
        :host([compact]) section { grid-template-columns: 84px minmax(0, 1fr); gap: 12px; }
        :host([compact]) svg { aspect-ratio: 1; padding: 8px; }
        :host([compact]) .leds { stroke-width: 2; }
        :host([compact]) .first { stroke-width: 5; }
      }
      .unchosen path { opacity: 0.3; }
    `,
  ];
}

function drawn({ width, height, points }: Drawing, name: string) {
  const dots = (some: Drawing["points"]) => some.map((point) => `M${point}h0`).join("");
  const size = Math.min(Math.max(60 / Math.sqrt(points.length), 2), 7);
  return html`
    <svg viewBox="-10 -10 ${width + 20} ${height + 20}" role="img" aria-label="The LEDs of ${name}, with the first in green">
      ${points.length <= MOST_WIRED ? svg`<path class="wire" d="M${points.join(" ")}"></path>` : nothing}
      <path class="leds" stroke-width=${size} d=${dots(points)}></path>
      <path class="first" d=${dots(points.slice(0, 1))}></path>
    </svg>`;
}
