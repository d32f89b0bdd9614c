/** What a file brings besides shapes, grouped by what becomes of it. */
import { css, html, nothing } from "lit";
import { styleMap } from "lit/directives/style-map.js";
import { capitalized } from "../../widgets/text";
import { ACTIONS, type Item } from "./preview";

const MOST_OPEN = 12;

/** Above a long row of shapes, the lists start folded. */
export function itemLists(items: Item[], isFolded: boolean) {
  return Object.entries(ACTIONS).map(([action, { label, tone }]) => {
    const group = items.filter((item) => item.action === action);
    if (!group.length) return nothing;
    return html`
      <details class="group" ?open=${!isFolded && (action !== "same" || items.length <= MOST_OPEN)}>
        <summary><span>${label} <span class="badge ${tone}">${group.length}</span></span></summary>
        <dl>${[...new Set(group.map(({ kind }) => kind))].map((kind) => ofKind(kind, group))}</dl>
      </details>`;
  });
}

function ofKind(kind: string, group: Item[]) {
  const items = group.filter((item) => item.kind === kind);
  return html`
    <dt class="muted">${capitalized(kind)}s</dt>
    <dd>${items.map(
      ({ name, detail, colors }) => html`
        <div>
          <span class="row">${colors ? html`<i style=${styleMap({ background: `linear-gradient(90deg in oklab, ${colors})` })}></i>` : nothing}<span class="name truncate">${name}</span></span>
          ${detail ? html`<span class="detail">${detail}</span>` : nothing}
        </div>`,
    )}</dd>`;
}

export const itemListStyles = css`
  .group { padding-top: 8px; border-top: 1px solid var(--hc-line); }
  .group .badge { margin-left: 4px; }
  dl { display: grid; grid-template-columns: 84px minmax(0, 1fr); gap: 14px 12px; margin: 8px 0 4px; }
  dd { display: grid; gap: 8px 20px; margin: 0; grid-template-columns: repeat(auto-fill, minmax(min(270px, 100%), 1fr)); }
  dd .name { font-weight: 500; }
  dd i { flex: none; width: 44px; height: 14px; border-radius: 7px; }
  @container studio (max-width: 720px) {
    dl { grid-template-columns: minmax(0, 1fr); gap: 4px; }
    dt { font-size: 12px; font-weight: 600; text-transform: uppercase; letter-spacing: 0.04em; }
    dd:not(:last-child) { margin-bottom: 10px; }
  }
`;
