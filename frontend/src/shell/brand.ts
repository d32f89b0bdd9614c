import { css, html } from "lit";

export const brand = html`<span class="brand"><i></i><span>Hypercolor</span></span>`;

export const brandStyles = css`
  .brand { display: inline-flex; align-items: center; gap: 10px; font-size: 17px; font-weight: 650; letter-spacing: -0.02em; }
  .brand i {
    width: 24px; height: 24px; flex: none; border-radius: 50%;
    background: conic-gradient(#ff4fa3, #ffb340, #3ee6a0, #22d3ee, #8b6cff, #ff4fa3);
    mask: radial-gradient(circle, transparent 5.5px, #000 6.5px);
  }
`;
