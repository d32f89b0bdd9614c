import { LitElement, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import type { EngineClient } from "../engine/client";
import { engineOf, type HassConnection } from "./connection";
import type { Hass } from "./hass";

const UPDATED = "Hypercolor could not be loaded, or has been updated. Reload this page.";

/** An element of Home Assistant's that shows an engine, and follows it while it is on the page. */
export abstract class EngineHost extends LitElement {
  /** It is replaced at each change of any entity, and few of those concern us. */
  @property({
    attribute: false,
    hasChanged: (now: Hass, before?: Hass) =>
      (["connection", "dockedSidebar", "kioskMode", "themes"] as const).some(
        (key) => now?.[key] !== before?.[key],
      ),
  })
  hass?: Hass;

  @state() private content: "coming" | "loaded" | "failed" = "coming";
  protected engine?: EngineClient;
  private stopListening?: () => void;

  protected abstract get entryId(): string | undefined;

  /** Imports the elements that `render` needs once `isReady`. */
  protected abstract loadContent(): Promise<unknown>;

  protected get isReady(): boolean {
    return this.content === "loaded" && this.engine?.lights !== undefined;
  }

  protected get problem(): string | undefined {
    if (this.content === "failed") return UPDATED;
    return (this.engine?.connection as HassConnection | undefined)?.problem;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
    this.loadContent().then(
      () => (this.content = "loaded"),
      () => (this.content = "failed"),
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stopListening?.();
    this.stopListening = undefined;
  }

  protected override willUpdate(_changed: PropertyValues): void {
    if (!this.hass || !this.isConnected) return;
    this.style.colorScheme = this.hass.themes.darkMode ? "dark" : "light";
    const engine = engineOf(this.hass.connection, this.entryId);
    if (engine === this.engine && this.stopListening) return;
    this.stopListening?.();
    this.engine = engine;
    this.stopListening = engine.listen(() => this.requestUpdate());
  }
}
