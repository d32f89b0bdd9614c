/** The engine's own page: the Studio behind a sign-in. */
import { css, html, LitElement, nothing } from "lit";
import { state } from "lit/decorators.js";
import { EngineClient } from "../engine/client";
import { type Credential, SocketConnection } from "../engine/socket";
import { brand, brandStyles } from "../shell/brand";
import "../shell/studio";
import { shared } from "../styles/shared";
import { tokens } from "../styles/tokens";
import { define } from "../widgets/define";

const TOKEN_KEY = "hypercolor-token";

function codeIn(text: string): string | undefined {
  return /#code=([\w-]+)/.exec(text)?.[1];
}

@define("hc-page")
export class Page extends LitElement {
  @state() private engine?: EngineClient;
  @state() private problem = "";

  constructor() {
    super();
    if (!this.followLink()) this.resume();
    addEventListener("hashchange", () => this.followLink());
  }

  private followLink(): boolean {
    const code = codeIn(location.hash);
    if (!code) return false;
    history.replaceState(null, "", location.pathname);
    this.signIn({ code });
    return true;
  }

  private resume(): void {
    const token = localStorage.getItem(TOKEN_KEY);
    if (token) this.signIn({ token });
    else this.engine = undefined;
  }

  private signIn(credential: Credential): void {
    let isCode = "code" in credential;
    const admitted = (token: string) => {
      isCode = false;
      this.problem = "";
      localStorage.setItem(TOKEN_KEY, token);
    };
    const refused = () => {
      this.problem = isCode
        ? "That link has been used, or has expired."
        : "The engine does not accept that token.";
      if (isCode) this.resume();
      // The token stays stored: a page that was only too slow to send it gets in on a reload.
      else this.engine = undefined;
    };
    this.engine = new EngineClient(new SocketConnection(credential, { admitted, refused }));
  }

  private signOut(): void {
    localStorage.removeItem(TOKEN_KEY);
    this.engine = undefined;
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    const text = String(new FormData(event.target as HTMLFormElement).get("secret")).trim();
    const code = codeIn(text);
    this.signIn(code ? { code } : { token: text });
  }

  protected override render() {
    if (this.engine) {
      return html`
        <hc-studio .engine=${this.engine}>
          <button slot="footer" class="quiet muted small" @click=${this.signOut}>Sign out</button>
        </hc-studio>`;
    }
    return html`
      <form class="card stack" @submit=${this.submit}>
        ${brand}
        <h1>Sign in</h1>
        <p class="muted">Run <code>hypercolor link</code> where the engine runs, and open the link that it prints.</p>
        ${this.problem ? html`<p class="notice error" role="alert">${this.problem}</p>` : nothing}
        <input name="secret" type="password" required aria-label="Link or token" placeholder="Or paste the link or the token" />
        <button class="primary">Sign in</button>
      </form>`;
  }

  static override styles = [
    tokens,
    shared,
    brandStyles,
    css`
      :host { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: 100dvh; }
      form.card { place-self: center; width: min(400px, 100% - 28px); padding: 28px; gap: 16px; }
      [slot="footer"] { flex: none; padding: 0; }
    `,
  ];
}
