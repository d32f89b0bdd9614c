import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Item } from "./arrangement";
import type { Editor } from "./editor";
import { countOf } from "./topology";

/** Every device, with its segments under it. The boxes select several without a keyboard. */
export function deviceList(editor: Editor) {
  const groups = new Map<string, Item[]>();
  for (const item of editor.items) {
    groups.set(item.device.id, [...(groups.get(item.device.id) ?? []), item]);
  }
  return repeat(
    groups,
    ([id]) => id,
    ([id, items]) => {
      const isThere = editor.engine.lights?.devices[id]?.available;
      const name = items[0]?.device.name ?? "";
      const facts = items.map((item) => [
        item.label,
        editor.has(item),
        countOf(item.piece.topology),
      ]);
      const segments = () =>
        items.filter(({ piece }) => piece.name).map((item) => row(editor, [item], item.piece.name));
      return guard([isThere, JSON.stringify(facts)], () => [
        row(editor, items, name, isThere ? "device" : "offline"),
        ...segments(),
      ]);
    },
  );
}

function row(editor: Editor, items: Item[], name: string, kind = "segment") {
  const isSelected = items.every((item) => editor.has(item));
  const leds = items.reduce((sum, { piece }) => sum + countOf(piece.topology), 0);
  const choose = (event: MouseEvent) => {
    if (event.shiftKey || event.ctrlKey || event.metaKey) editor.toggle(items);
    else editor.select(items);
    if (editor.frame) editor.camera.reveal(editor.frame.centre);
  };
  return html`
    <li class="row ${kind} ${isSelected ? "selected" : ""}">
      <input type="checkbox" aria-label="Also select ${kind === "segment" ? items[0]?.label : name}" tabindex="-1"
        .checked=${live(isSelected)} @change=${() => editor.toggle(items)} />
      <button class="plain grow" aria-pressed=${isSelected} @click=${choose}>
        <span class="grow truncate">${name}</span>
        ${kind === "offline" ? html`<span class="badge warning">offline</span>` : nothing}
        <span class="small muted" aria-hidden="true">${leds ? leds.toLocaleString() : nothing}</span>
      </button>
    </li>`;
}
