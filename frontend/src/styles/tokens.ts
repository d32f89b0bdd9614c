import { css } from "lit";

/** Every colour comes from Home Assistant's theme, which page/page.css stands in for. */
export const tokens = css`
  :host {
    --hc-accent: var(--primary-color);
    --hc-on-accent: var(--text-primary-color, #fff);
    --hc-accent-soft: color-mix(in srgb, var(--hc-accent) 15%, transparent);
    --hc-page: var(--primary-background-color);
    --hc-card: var(--card-background-color);
    --hc-text: var(--primary-text-color);
    --hc-muted: var(--secondary-text-color);
    --hc-line: var(--divider-color);
    --hc-fill: color-mix(in srgb, var(--hc-text) 6%, transparent);
    --hc-fill-strong: color-mix(in srgb, var(--hc-text) 13%, transparent);
    --hc-error: var(--error-color);
    --hc-warning: var(--warning-color);
    --hc-success: var(--success-color);
    /* Light needs darkness to glow in, whatever the theme. */
    --hc-night: #07070d;
    --hc-radius: var(--ha-card-border-radius, 12px);
    --hc-radius-small: 10px;
    --hc-gap: 16px;
    --hc-shadow: 0 12px 40px #0005;
    --hc-mono: ui-monospace, "SF Mono", Menlo, Consolas, monospace;
    color: var(--hc-text);
    font: 14px / 1.45 var(--ha-font-family-body, -apple-system, "Segoe UI", Roboto, system-ui, sans-serif);
    -webkit-tap-highlight-color: transparent;
  }
`;
