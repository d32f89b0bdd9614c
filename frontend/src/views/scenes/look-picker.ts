import { mdiPlus } from "@mdi/js";
import { css, html } from "lit";
import { property, state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { effects, isFace, matches, presets } from "../../engine/library";
import type { Json, Named } from "../../engine/types";
import { panels } from "../../styles/panels";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import { caption, searchBox } from "../../widgets/parts";
import { byName } from "../../widgets/text";
import { lookPicture, sceneLooks } from "./looks";

const KINDS = ["Scenes", "Presets", "Effects"] as const;

/** A list of scenes, presets and effects. `pick` gets a playlist's entry. */
@define("hc-look-picker")
export class LookPicker extends EngineElement {
  @property({ attribute: false }) pick!: (entry: Json) => unknown;
  @state() private search = "";
  @state() private kind?: (typeof KINDS)[number];

  protected override render() {
    const looks: Record<string, Named[] | undefined> = {
      Scenes: sceneLooks(this.engine),
      Presets: presets(this.engine)?.toSorted(byName),
      Effects: effects(this.engine)?.filter((each) => !isFace(each) && !each.unavailable),
    };
    const kind = this.kind ?? (Object.keys(this.lights.scenes).length ? "Scenes" : "Effects");
    const found = (looks[kind] ?? []).filter(({ name }) => matches(this.search, name));
    return html`
      <div class="stack">
        <div class="row">${KINDS.map((each) => html`<button class="chip" aria-pressed=${each === kind} @click=${() => (this.kind = each)}>${each}</button>`)}</div>
        ${searchBox(`Search ${kind.toLowerCase()}`, this.search, (text) => (this.search = text))}
        <div class="looks">
          ${found.map(({ id, name, ...look }) => html`<button class="entry quiet" aria-label="Add ${name}" @click=${() => this.pick({ [kind === "Scenes" ? "scene" : "effect"]: id })}>${lookPicture(id, look)}${caption(name)}${icon(mdiPlus)}</button>`)}
          <p class="empty" ?hidden=${found.length > 0}>None to add.</p>
        </div>
      </div>`;
  }

  static override styles = [
    panels,
    css`
      .looks { height: min(440px, 55dvh); margin: 0 -10px; overflow: auto; }
      .entry { display: flex; width: 100%; padding-block: 5px; outline-offset: -2px; }
      .name { font-weight: 400; }
      svg { color: var(--hc-muted); }
    `,
  ];
}
