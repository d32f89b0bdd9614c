import { css } from "lit";

export const layoutStyles = css`
  :host { height: 100%; }
  .page { height: 100%; min-height: 420px; max-width: none; gap: 12px; }
  header h1 { margin-right: 8px; }
  header button { white-space: nowrap; }
  .work { flex: 1; display: flex; gap: 12px; min-height: 0; }
  [aria-disabled="true"] { opacity: 0.4; cursor: default; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

  .desk { flex: 1; position: relative; display: flex; flex-direction: column; min-width: 0; overflow: hidden; color: #fff; background: #14151c; border-radius: var(--hc-radius); }
  .desk:has(.stage:focus-visible) { outline: 2px solid var(--hc-accent); outline-offset: 2px; }
  .stage { flex: 1; position: relative; overflow: hidden; outline: 0; touch-action: none; user-select: none; -webkit-user-select: none; }
  .overlay { position: absolute; inset: 0; width: 100%; height: 100%; }
  .bar {
    --hc-muted: #c4c6d2; --hc-fill-strong: #ffffff1c; --hc-accent: #8cc8ff; --hc-accent-soft: #6cb8ff26;
    gap: 2px; padding: 4px 6px; background: #1c1e27;
  }
  .bar :focus-visible { outline-offset: -2px; }
  .zoom { width: 44px; text-align: center; font-variant-numeric: tabular-nums; }

  aside { display: flex; flex-direction: column; flex: none; width: 316px; gap: 12px; min-height: 0; }
  ul.card { flex: 0 1 auto; max-height: 40%; min-height: 48px; margin: 0; padding: 6px; overflow: auto; list-style: none; }
  .inspector { flex: 1 1 0; overflow: auto; }
  .inspector > * { flex: none; }
  li.row { gap: 0; margin-block: 1px; padding-left: 8px; border-radius: 8px; }
  li:hover { background: var(--hc-fill); }
  li.selected { background: var(--hc-accent-soft); }
  li.segment { padding-left: 28px; }
  li input { flex: none; width: 16px; height: 16px; margin: 0; cursor: pointer; }
  li button, li button:hover { min-height: 31px; padding: 0 8px 0 10px; text-align: left; font-weight: 500; background: none; outline-offset: -2px; }
  .tools { display: grid; grid-template-columns: 1fr 1fr; gap: 6px; }
  .tools button { padding: 0 8px; white-space: nowrap; }
  .tools > :last-child:nth-child(odd) { grid-column: span 2; }
  .icons { display: flex; background: var(--hc-fill); border-radius: var(--hc-radius-small); }
  .icons + .icons { margin-top: -6px; }
  .icons button.icon { flex: 1; width: auto; color: inherit; }
  .columns { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: 6px; }
  .mode { padding: 12px; border: 1px solid var(--hc-accent); border-radius: var(--hc-radius-small); }

  .keys { columns: 2 320px; column-gap: 32px; margin: 0; }
  .keys div { justify-content: space-between; padding: 5px 0; break-inside: avoid; border-bottom: 1px solid var(--hc-line); }
  .keys dd { margin: 0; white-space: nowrap; }

  @container studio (max-width: 1040px) {
    header button:not(:nth-of-type(2)) .words, .words span { display: none; }
    aside { width: 280px; }
  }
  @container studio (max-width: 720px) {
    .page { gap: 8px; padding: 8px 10px 0; }
    header h1, .bar .help { display: none; }
    header.row { gap: 4px; }
    header button { padding: 0 10px; }
    .work { flex-direction: column; gap: 8px; }
    .desk { flex: none; height: min(72cqw + 46px, 55%); }
    aside { flex: 1; width: auto; gap: 8px; padding-bottom: 8px; }
    ul.card { display: flex; flex: none; gap: 6px; max-height: none; min-height: 0; padding: 0; background: none; border: 0; border-radius: 0; scrollbar-width: none; }
    li.row { flex: none; max-width: 70%; padding-left: 12px; border-radius: 20px; box-shadow: inset 0 0 0 1px var(--hc-line); }
    li.segment { border-radius: 6px; }
    li button, li button:hover { min-height: 40px; padding-right: 14px; }
    li input { width: 20px; height: 20px; }
    .inspector { padding: 12px; }
  }
`;
