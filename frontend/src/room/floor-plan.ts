import { css, html, nothing } from "lit";
import { EngineElement } from "../engine/element";
import { define } from "../widgets/define";

interface Plan {
  id: string;
  opacity: number;
  inverted: boolean;
}

/** The floor plan or photo, if there is one. Its picture is fetched only when it is another. */
@define("hc-floor-plan")
export class FloorPlan extends EngineElement {
  private picture?: { id: string; url: string };

  private load = async (): Promise<(Plan & { url: string }) | undefined> => {
    const known = this.picture;
    const { floor_plan: plan } = await this.engine.call<{
      floor_plan: (Plan & { mime_type: string; data?: string }) | null;
    }>("get_floor_plan", { known: known?.id });
    if (!plan) return undefined;
    const url = plan.data ? `data:${plan.mime_type};base64,${plan.data}` : (known?.url ?? "");
    this.picture = { id: plan.id, url };
    return { ...plan, url };
  };

  protected override render() {
    const plan = this.engine.cached("floor plan", this.load, "floor_plan").value;
    if (!plan) return nothing;
    return html`<img alt="" src=${plan.url} style="opacity: ${plan.opacity}" class=${plan.inverted ? "inverted" : ""} />`;
  }

  static override styles = css`
    img { display: block; width: 100%; height: 100%; object-fit: contain; }
    .inverted { filter: invert(1) hue-rotate(180deg); }
  `;
}
