import type { ReactiveElement } from "lit";
import type { EngineError } from "../../engine/connection";
import type { EngineElement } from "../../engine/element";
import { latestWins, sleep } from "../../engine/timing";
import { dataUrl } from "../../widgets/thumbnail";

const TYPING_PAUSE_MS = 200;

interface Reply {
  mime_type: string;
  data: string;
  cost: number;
  cost_limit: number;
}

/** Keeps a moving picture of a draft formula. While the draft has a mistake, the last one stays. */
export class FormulaPreview {
  url?: string;
  /** The share of the allowed work that it takes. */
  load = 0;
  error?: EngineError;
  private wanted = "";

  constructor(private readonly host: ReactiveElement & Pick<EngineElement, "engine">) {}

  /** Takes the arguments of `preview_formula`. */
  follow(formula: object): void {
    const key = JSON.stringify([formula, this.host.engine.session]);
    if (key === this.wanted) return;
    this.wanted = key;
    void this.draw([key, formula]);
  }

  private readonly draw = latestWins(async ([key, formula]: [string, object]) => {
    if (this.url || this.error) await sleep(TYPING_PAUSE_MS);
    if (key !== this.wanted) return;
    try {
      const reply = await this.host.engine.call<Reply>("preview_formula", formula);
      [this.url, this.load, this.error] = [
        dataUrl(reply),
        reply.cost / reply.cost_limit,
        undefined,
      ];
    } catch (error) {
      this.error = error as EngineError;
    }
    this.host.requestUpdate();
  });
}
