import { mdiDeleteOutline, mdiPlus } from "@mdi/js";
import { css, html, nothing } from "lit";
import { EngineElement } from "../../engine/element";
import type { Named } from "../../engine/types";
import { shared } from "../../styles/shared";
import { define } from "../../widgets/define";
import { iconButton } from "../../widgets/icon";
import { confirmDelete, promptText } from "../../widgets/messages";
import "../../widgets/select";

/** Chooses, adds and deletes layouts. */
@define("hc-saved-layouts")
export class SavedLayouts extends EngineElement {
  private readonly create = async () => {
    const name = await promptText(this, {
      heading: "New layout",
      text: "It starts as a copy of this one, which stays as it is now.",
      field: { label: "Name" },
      action: "Create",
    });
    if (name) await this.act("create_layout", { name });
  };

  private async delete({ id, name }: Named): Promise<void> {
    const text = "The devices go back to their places in the Default layout.";
    if (await confirmDelete(this, name, text)) {
      await this.act("delete_layout", { layout: id });
    }
  }

  protected override render() {
    const layouts = this.ask<{ layouts: (Named & { active: boolean })[] }>(
      "list_layouts",
      {},
      "set_up",
    )?.layouts;
    const active = layouts?.find((each) => each.active);
    if (!layouts || !active) return nothing;
    return html`
      <hc-select title="Saved layout" .value=${active.id}
        .options=${layouts.map(({ id, name }) => ({ value: id, label: name }))}
        .set=${(layout: string) => this.act("activate_layout", { layout })}></hc-select>
      ${iconButton(mdiPlus, "New layout", this.create)}
      ${active.id === "default" ? nothing : iconButton(mdiDeleteOutline, "Delete layout", () => this.delete(active))}`;
  }

  static override styles = [
    shared,
    css`
      :host { display: flex; gap: 2px; }
      hc-select { flex: 0 1 180px; }
    `,
  ];
}
