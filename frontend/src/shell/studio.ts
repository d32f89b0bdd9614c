import { mdiDotsHorizontal } from "@mdi/js";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { html as staticHtml, unsafeStatic } from "lit/static-html.js";
import type { EngineClient } from "../engine/client";
import { shared } from "../styles/shared";
import { define } from "../widgets/define";
import "../widgets/dialog";
import { icon } from "../widgets/icon";
import "../widgets/surface";
import { brand, brandStyles } from "./brand";
import { currentRoute, navigate } from "./route";
import { tagOf, type View, viewGroups } from "./views";

const VIEWS_IN_BAR = 4;

/** The whole Studio. It fills the height that it is given. The slot `footer` ends the rail. */
@define("hc-studio")
export class Studio extends LitElement {
  @property({ attribute: false }) engine!: EngineClient;
  @state() private showsMore = false;
  private stopListening?: () => void;
  private readonly refresh = () => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("hashchange", this.refresh);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("hashchange", this.refresh);
    this.stopListening?.();
    this.stopListening = undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.isConnected || (this.stopListening && !changed.has("engine"))) return;
    this.stopListening?.();
    this.stopListening = this.engine.listen(this.refresh);
  }

  private showMore(shows: boolean): void {
    this.showsMore = shows;
  }

  private open(view: View): void {
    this.showsMore = false;
    navigate(view.id);
  }

  protected override render() {
    const groups = viewGroups((role) => this.engine.can(role));
    const views = groups.flatMap(([, each]) => each);
    const route = currentRoute();
    const named = views.find(({ id }) => id === route.view);
    const current = named ?? views[0];
    const link = (view: View) => html`
      <button class="quiet" aria-current=${view === current ? "page" : "false"} @click=${() => this.open(view)}>
        ${icon(view.icon)}<span>${view.title}</span>
      </button>`;
    const rest = views.slice(VIEWS_IN_BAR);
    const footer = html`<slot name="footer"></slot>`;
    return html`
      <hc-surface .engine=${this.engine}>
        <div class="frame">
          <nav class="rail" aria-label="Views">
            ${brand}
            ${groups.map(([name, each]) => html`<h3>${name}</h3>${each.map(link)}`)}
            <div class="grow"></div>
            ${this.showsMore ? nothing : footer}
          </nav>
          <div class="content">
            ${this.engine.lights && !this.engine.online ? html`<p class="away warning" role="status">The engine is away. Reconnecting…</p>` : nothing}
            ${current && keyed(current, this.renderView(current, named ? route.rest : ""))}
          </div>
          <nav class="bar" aria-label="Views" ?hidden=${views.length < 2}>
            ${views.slice(0, VIEWS_IN_BAR).map(link)}
            <button class="quiet" ?hidden=${!rest.length} aria-current=${current && rest.includes(current) ? "page" : "false"}
              @click=${() => this.showMore(true)}>${icon(mdiDotsHorizontal)}<span>More</span></button>
          </nav>
        </div>
        ${this.showsMore ? html`<hc-dialog heading="More" @close=${() => this.showMore(false)}><div class="more">${rest.map(link)}${footer}</div></hc-dialog>` : nothing}
      </hc-surface>`;
  }

  private renderView(view: View, path: string) {
    if (!this.engine.lights)
      return html`<p class="empty" role="status">Connecting to the engine…</p>`;
    const tag = unsafeStatic(tagOf(view));
    return staticHtml`<main><${tag} .path=${path}></${tag}></main>`;
  }

  static override styles = [
    shared,
    brandStyles,
    css`
      :host, hc-surface, .frame { height: 100%; }
      hc-surface { container: studio / inline-size; }
      .frame { display: flex; background: var(--hc-page); }
      .content { position: relative; flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0; }
      main { flex: 1; min-height: 0; overflow: auto; }
      /* It floats, so that nothing moves under a finger. */
      .away {
        position: absolute; inset: 8px 0 auto; z-index: 5; width: fit-content; margin: 0 auto; padding: 8px 16px; pointer-events: none;
        border-radius: 18px; background: color-mix(in srgb, currentColor 13%, var(--hc-card)); box-shadow: var(--hc-shadow);
      }
      .rail {
        display: flex; flex-direction: column; gap: 2px; flex: none; width: 196px; padding: 12px;
        overflow: auto; background: var(--hc-card); border-right: 1px solid var(--hc-line);
      }
      .brand { padding: 14px 10px 6px; }
      h3 { padding: 18px 12px 4px; font-size: 11px; letter-spacing: 0.07em; text-transform: uppercase; }
      .rail button, .more button { flex: none; justify-content: flex-start; gap: 12px; padding: 0 12px; }
      button[aria-current="false"] svg { color: var(--hc-muted); }
      .more { display: grid; }
      .more button { min-height: 48px; }
      .bar { display: none; padding: 6px 6px max(6px, env(safe-area-inset-bottom)); background: var(--hc-card); border-top: 1px solid var(--hc-line); }
      .bar button { flex: 1; flex-direction: column; gap: 1px; min-height: 50px; padding: 0; font-size: 11.5px; }
      @container studio (max-width: 1040px) {
        .rail { width: 76px; padding: 6px; }
        .rail button { flex-direction: column; justify-content: center; gap: 1px; min-height: 50px; padding: 0; font-size: 10.5px; }
        .brand { justify-content: center; }
        .brand span { display: none; }
        h3 { height: 1px; margin: 6px 12px; padding: 0; flex: none; overflow: hidden; background: var(--hc-line); }
      }
      @container studio (max-width: 720px) {
        .frame { flex-direction: column; }
        .rail { display: none; }
        .bar { display: flex; }
      }
    `,
  ];
}
