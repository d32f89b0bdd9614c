import { css } from "lit";
import { shared } from "./shared";

/** `shared`, and the parts of a page that is made of lists and panels. */
export const panels = [
  shared,
  css`
    header input[type="search"] { width: 220px !important; }
    .columns { display: grid; gap: var(--hc-gap); align-items: start; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); }
    .columns > .stack { gap: var(--hc-gap); }
    .pair { display: grid; gap: 12px 16px; align-items: start; grid-template-columns: repeat(auto-fit, minmax(min(130px, 100%), 1fr)); }
    .item { display: flex; align-items: center; gap: 12px; min-width: 0; }
    .list > * { padding: 10px 0; }
    .list > * + * { border-top: 1px solid var(--hc-line); }
    .list > :first-child { padding-top: 0; }
    .list > :last-child { padding-bottom: 0; }
    .emblem { display: grid; place-items: center; flex: none; width: 40px; height: 40px; border-radius: 11px; background: color-mix(in srgb, currentColor 13%, transparent); }
    .accent { color: var(--hc-accent); }
    .name { display: block; font-weight: 600; }
    .detail { display: block; font-size: 12.5px; font-weight: 400; color: var(--hc-muted); overflow-wrap: anywhere; }
    button.entry { justify-content: flex-start; gap: 12px; min-width: 0; padding: 8px 10px; text-align: left; }
    button.bare, button.bare:hover { padding: 0; background: none; }
    button.bare:hover .name { color: var(--hc-accent); }
    button.icon.narrow { width: 30px; }
    .card > .empty { padding: 24px 8px; }
    .empty p { max-width: 420px; }
    .empty button:not(.primary) { color: var(--hc-text); }
    summary { display: flex; align-items: center; justify-content: space-between; padding: 4px 0; font-weight: 600; cursor: pointer; }
    summary::-webkit-details-marker { display: none; }
    summary::after { content: ""; width: 7px; height: 7px; margin-right: 15px; border: solid var(--hc-muted); border-width: 0 2px 2px 0; rotate: 45deg; }
    [open] > summary::after { rotate: 225deg; }
    details > .stack { padding-top: 10px; }
    @container studio (max-width: 720px) {
      header input[type="search"] { order: 1; width: 100% !important; }
    }
  `,
];
