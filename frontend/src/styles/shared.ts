import { css } from "lit";

/** Plain HTML, styled, and a few classes for layout. docs/development.md lists them. */
export const shared = css`
  :host { display: block; min-width: 0; }
  *, *::before, *::after { box-sizing: border-box; }
  [hidden], :host([hidden]) { display: none !important; }
  :focus-visible { outline: 2px solid var(--hc-accent); outline-offset: 2px; }
  h1, h2, h3, p { margin: 0; overflow-wrap: anywhere; }
  h1 { font-size: 24px; font-weight: 650; letter-spacing: -0.02em; line-height: 1.25; }
  h2 { font-size: 16px; font-weight: 600; }
  h3 { font-size: 13px; font-weight: 600; color: var(--hc-muted); }
  a { color: var(--hc-accent); }
  code, pre { font: 13px / 1.5 var(--hc-mono); background: var(--hc-fill); border-radius: 6px; }
  code { padding: 1px 5px; }
  pre { margin: 0; padding: 12px; overflow: auto; }
  svg.icon { width: 20px; height: 20px; flex: none; fill: currentColor; vertical-align: middle; }

  button, .button {
    display: inline-flex; align-items: center; justify-content: center; gap: 8px;
    min-height: 38px; padding: 0 14px; border: 0; border-radius: var(--hc-radius-small);
    font: inherit; font-weight: 550; color: inherit; background: var(--hc-fill);
    cursor: pointer; transition: background-color 0.12s, filter 0.12s;
  }
  button:hover, .button:hover { background: var(--hc-fill-strong); }
  button:disabled { opacity: 0.45; pointer-events: none; }
  button.primary { background: var(--hc-accent); color: var(--hc-on-accent); }
  button.primary:hover { filter: brightness(1.1); }
  button.danger { color: var(--hc-error); }
  button.primary.danger { background: var(--hc-error); color: var(--hc-card); }
  button.quiet:not(:hover), button.icon:not(:hover) { background: none; }
  button.icon { width: 38px; padding: 0; flex: none; color: var(--hc-muted); }
  button.chip { min-height: 32px; padding: 0 13px; border-radius: 16px; font-size: 13px; max-width: min(100%, 280px); }
  button:is([aria-pressed="true"], [aria-current="page"]):not(.plain),
  button.icon[aria-pressed="true"] {
    background: var(--hc-accent-soft); color: var(--hc-accent);
  }

  input:not([type="range"], [type="checkbox"], [type="radio"], [type="color"], [type="file"]),
  select, textarea {
    width: 100%; min-width: 0; min-height: 38px; padding: 7px 12px; font: inherit; color: inherit;
    background: var(--hc-fill); border: 1px solid transparent; border-radius: var(--hc-radius-small);
    outline-offset: -1px;
  }
  input { accent-color: var(--hc-accent); }
  textarea { resize: vertical; }
  option, optgroup { background: var(--hc-card); color: var(--hc-text); }
  ::placeholder { color: var(--hc-muted); opacity: 0.8; }
  table { width: 100%; border-collapse: collapse; }
  th { color: var(--hc-muted); font-size: 13px; font-weight: 550; }
  th, td { padding: 8px 12px 8px 0; text-align: left; }
  td { border-top: 1px solid var(--hc-line); }

  .page { display: flex; flex-direction: column; gap: var(--hc-gap); max-width: 1480px; margin: 0 auto; padding: 24px; }
  .page > header { min-height: 38px; }
  .card { padding: var(--hc-gap); min-width: 0; background: var(--hc-card); border: 1px solid var(--hc-line); border-radius: var(--hc-radius); }
  .stack { display: flex; flex-direction: column; gap: 12px; min-width: 0; }
  .row { display: flex; align-items: center; gap: 8px; min-width: 0; }
  .wrap { flex-wrap: wrap; }
  .grow { flex: 1; min-width: 0; }
  .grid { display: grid; gap: var(--hc-gap); grid-template-columns: repeat(auto-fill, minmax(min(var(--column, 300px), 100%), 1fr)); }
  .truncate { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .muted { color: var(--hc-muted); }
  .small { font-size: 12.5px; }
  .error { color: var(--hc-error); }
  .warning { color: var(--hc-warning); }
  .success { color: var(--hc-success); }
  .badge { padding: 2px 8px; border-radius: 10px; font-size: 12px; font-weight: 550; white-space: nowrap; background: color-mix(in srgb, currentColor 13%, transparent); }
  .notice { padding: 10px 14px; border-radius: var(--hc-radius-small); background: color-mix(in srgb, currentColor 10%, transparent); overflow-wrap: anywhere; }
  .empty { display: flex; flex-direction: column; align-items: center; gap: 12px; padding: 48px 16px; text-align: center; color: var(--hc-muted); }
  .empty > svg.icon { width: 44px; height: 44px; opacity: 0.6; }
  .empty h2 { color: var(--hc-text); }

  @container studio (max-width: 720px) { .page { padding: 14px; } }
  @media (pointer: coarse) {
    /* A phone zooms in on a field with smaller text. */
    input, select, textarea { font-size: 16px !important; }
  }
  @media (prefers-reduced-motion) { * { transition: none !important; animation: none !important; } }
`;
