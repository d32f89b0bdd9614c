/** Small templates for the classes of styles/panels.ts. */
import { mdiArrowDown, mdiArrowUp } from "@mdi/js";
import { html, nothing } from "lit";
import { textOf } from "./field";
import { icon } from "./icon";
import { capitalized, titleOf } from "./text";
import "./text-field";

export type Tone = "accent" | "muted" | "success" | "warning" | "error";

/** An icon on a tinted square. */
export function tile(path: string, tone: Tone = "accent") {
  return html`<span class="emblem ${tone}">${icon(path)}</span>`;
}

/** A name over a line of detail. */
export function caption(name: string, detail?: unknown) {
  return html`<span class="grow"><span class="name truncate">${name}</span>${detail ? html`<span class="detail">${detail}</span>` : nothing}</span>`;
}

export function emptyState(path: string, heading: string, text: string, actions?: unknown) {
  return html`<div class="empty">${icon(path)}<h2>${heading}</h2><p>${text}</p>${actions}</div>`;
}

export function searchBox(label: string, value: string, search: (text: string) => void) {
  return html`<input type="search" aria-label=${label} placeholder=${label} .value=${value} @input=${(event: Event) => search(textOf(event))} />`;
}

/** Shows a problem, if there is one. */
export function notice(text: string | null | undefined, tone: Tone = "warning") {
  const role = tone === "error" ? "alert" : "status";
  return text ? html`<p class="notice ${tone}" role=${role}>${capitalized(text)}</p>` : nothing;
}

/** Options for `hc-select`, from labels by value or from keys such as `soft_light`. */
export function optionsOf(labels: Record<string, string> | string[]) {
  return Array.isArray(labels)
    ? labels.map((value) => ({ value, label: titleOf(value) }))
    : Object.entries(labels).map(([value, label]) => ({ value, label }));
}

/** Buttons that move an entry of a list up or down by one. `move` gets -1 for up. */
export function moveButtons(place: number, count: number, move: (step: number) => unknown) {
  const button = (path: string, label: string, step: number, isAtEnd: boolean) =>
    html`<button class="icon narrow" title=${label} aria-label=${label} ?disabled=${isAtEnd} @click=${() => move(step)}>${icon(path)}</button>`;
  return [
    button(mdiArrowUp, "Move up", -1, place === 0),
    button(mdiArrowDown, "Move down", 1, place === count - 1),
  ];
}

/** A number that is typed. */
export function numberField(label: string, value: number, set: (value: number) => unknown) {
  return html`<hc-text label=${label} type="number" .value=${`${Number(value.toPrecision(10))}`} .set=${(text: string) => text && set(Number(text))}></hc-text>`;
}

/** A `keyup` handler for fields in shadow roots, which no form hears. By then they have changed. */
export function onEnter(submit: () => unknown) {
  return (event: KeyboardEvent) => {
    if (event.key === "Enter" && event.composedPath()[0] instanceof HTMLInputElement) submit();
  };
}
