import { mdiContentCopy, mdiEyeOffOutline, mdiEyeOutline } from "@mdi/js";
import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { EngineElement } from "../../engine/element";
import { panels } from "../../styles/panels";
import { copy } from "../../widgets/clipboard";
import { define } from "../../widgets/define";
import { icon } from "../../widgets/icon";
import "../../widgets/switch";
import "../../widgets/text-field";
import { CLIENTS } from "./snippets";

const PLACEHOLDER = "YOUR_TOKEN";
const MASK = "•".repeat(16);
const EXAMPLES = [
  "Put slow snow on the roof and embers on the tree.",
  "Slower, and less blue.",
  "Save that as Winter evening.",
  "Why is the porch strip dark?",
];

/** MCP set-ups to paste into an agent's settings. */
@define("hc-agents-view")
export class AgentsView extends EngineElement {
  @state() private client = CLIENTS[0];
  @state() private isFull = true;
  @state() private showsToken = false;
  /** A Home Assistant token that the user pasted. It is never sent or stored. */
  @state() private pastedToken = "";

  protected override render() {
    const { connection } = this.engine;
    const query = this.engine.cached(
      "mcp query",
      async () => (await connection.mcpQuery?.()) ?? "",
      "start",
    ).value;
    if (query === undefined) return nothing;
    const path = connection.standalone ? "." : "/api/hypercolor";
    const base = new URL(path, location.href).href.replace(/\/$/, "");
    const token = connection.token ?? this.pastedToken;
    const snippet = (shown: string) =>
      this.client.snippet({ base, query, isFull: this.isFull, token: token ? shown : PLACEHOLDER });
    return html`
      <div class="page">
        <header class="row"><h1>Agents</h1></header>
        <p class="muted">Let an AI agent run the lights over MCP. It connects from your own computer, so nothing is opened to the internet.</p>
        <nav class="row wrap" aria-label="Clients">
          ${CLIENTS.map((each) => html`<button class="chip" aria-pressed=${each === this.client} @click=${() => (this.client = each)}>${each.name}</button>`)}
        </nav>
        <section class="card stack">
          ${connection.standalone ? nothing : this.renderTokenField()}
          <p>Paste this into <code>${this.client.file}</code>. ${this.client.note}</p>
          <pre tabindex="0">${snippet(this.showsToken ? token : MASK)}</pre>
          <div class="row wrap">
            <button class="primary" @click=${(event: Event) => copy(event, snippet(token))}>${icon(mdiContentCopy)}${token ? "Copy with token" : "Copy"}</button>
            <button ?hidden=${!token} @click=${() => (this.showsToken = !this.showsToken)}>
              ${icon(this.showsToken ? mdiEyeOffOutline : mdiEyeOutline)}${this.showsToken ? "Hide token" : "Show token"}
            </button>
          </div>
          <p class="small muted" ?hidden=${!token}>Keep the token out of shared files: whoever has it can do all that you can.</p>
        </section>
        <section class="card">
          <hc-switch label="All tools" hint="Single lights, zones, layers, saving, previews and set-up. Without these, the agent gets the 17 core tools."
            .value=${this.isFull} .set=${(on: boolean) => (this.isFull = on)}></hc-switch>
        </section>
        <section class="card stack">
          <h2>Then try asking</h2>
          <div class="row wrap">${EXAMPLES.map((each) => html`<q class="notice muted">${each}</q>`)}</div>
        </section>
      </div>`;
  }

  private renderTokenField() {
    return html`
      <p>Create a long-lived access token under <a href="/profile/security" target="_blank">Profile, Security</a>. The agent gets that user's role.</p>
      <hc-text type="password" eager placeholder="Paste the token to fill it in" .value=${this.pastedToken} .set=${(text: string) => (this.pastedToken = text.trim())}></hc-text>`;
  }

  static override styles = [
    panels,
    css`.page > * { max-width: 860px; } pre { padding: 16px; color: #dcdcf0; background: var(--hc-night); border-radius: var(--hc-radius-small); }`,
  ];
}
