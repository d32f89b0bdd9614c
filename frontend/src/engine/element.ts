import { consume, createContext } from "@lit/context";
import { LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import { toast } from "../widgets/messages";
import type { EngineClient, Freshness } from "./client";
import type { Json, Lights } from "./types";

export const engineContext = createContext<EngineClient>("hypercolor-engine");

/** An element inside an `hc-surface`. It renders again whenever the engine has news. */
export class EngineElement extends LitElement {
  @consume({ context: engineContext, subscribe: true })
  @property({ attribute: false })
  engine!: EngineClient;

  private stopListening?: () => void;
  private pollTimer = 0;
  private pollMs = Infinity;

  /** The subscribed state. Nothing renders before it has come. */
  protected get lights(): Lights {
    return this.engine.lights as Lights;
  }

  /** For `render`: a command's reply, kept current, or undefined until it has come. */
  protected ask<T>(command: string, args?: object, freshness?: Freshness): T | undefined {
    if (typeof freshness === "number") this.pollMs = Math.min(this.pollMs, freshness);
    return this.engine.query<T>(command, args, freshness).value;
  }

  /** Runs a command. If it fails, shows why and returns undefined. */
  protected async act<T = Json>(command: string, args?: object): Promise<T | undefined> {
    try {
      return await this.engine.call<T>(command, args);
    } catch (error) {
      toast(this, error as Error);
      return undefined;
    }
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    cancelAnimationFrame(this.pollTimer);
    this.stopListening?.();
    this.stopListening = undefined;
  }

  protected override shouldUpdate(changed: PropertyValues): boolean {
    if (!this.isConnected || !this.engine) return false;
    if (changed.has("engine") || !this.stopListening) {
      const stopFormer = this.stopListening;
      this.stopListening = this.engine.listen(() => this.requestUpdate());
      stopFormer?.();
    }
    return this.engine.lights !== undefined;
  }

  protected override update(changed: PropertyValues): void {
    this.pollMs = Infinity;
    super.update(changed);
    cancelAnimationFrame(this.pollTimer);
    if (this.pollMs !== Infinity) this.renderWhenStale(this.engine.revision(this.pollMs));
  }

  /** Animation frames stop in a hidden tab, and so does polling. */
  private renderWhenStale(revision: string): void {
    this.pollTimer = requestAnimationFrame(() => {
      if (this.engine.revision(this.pollMs) === revision) this.renderWhenStale(revision);
      else this.requestUpdate();
    });
  }
}
