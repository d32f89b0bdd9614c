import { css, html, nothing } from "lit";
import type { EngineClient } from "../engine/client";
import { EngineElement } from "../engine/element";
import { define } from "../widgets/define";

interface Plan {
  id: string;
  opacity: number;
  inverted: boolean;
  url: string;
}

const pictures = new WeakMap<EngineClient, Plan>();

async function load(engine: EngineClient): Promise<Plan | undefined> {
  const known = pictures.get(engine);
  const { floor_plan: plan } = await engine.call<{
    floor_plan: (Plan & { mime_type: string; data?: string }) | null;
  }>("get_floor_plan", { known: known?.id });
  if (!plan) return undefined;
  const url = plan.data ? `data:${plan.mime_type};base64,${plan.data}` : (known?.url ?? "");
  pictures.set(engine, { ...plan, url });
  return pictures.get(engine);
}

/** Returns the floor plan or photo, if there is one. A picture is fetched only once. */
export function floorPlanOf(engine: EngineClient): Plan | undefined {
  return engine.cached("floor plan", () => load(engine), "floor_plan").value;
}

@define("hc-floor-plan")
export class FloorPlan extends EngineElement {
  protected override render() {
    const plan = floorPlanOf(this.engine);
    if (!plan) return nothing;
    return html`<img alt="" src=${plan.url} style="opacity: ${plan.opacity}" class=${plan.inverted ? "inverted" : ""} />`;
  }

  static override styles = css`
    img { display: block; width: 100%; height: 100%; object-fit: contain; }
    .inverted { filter: invert(1) hue-rotate(180deg); mix-blend-mode: screen; }
  `;
}
