import { html, type TemplateResult } from "lit";

/** Draws a path of @mdi/js. */
export function icon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}

export function iconButton(path: string, label: string, onClick: (event: Event) => unknown) {
  return html`<button type="button" class="icon" title=${label} aria-label=${label} @click=${onClick}>${icon(path)}</button>`;
}
