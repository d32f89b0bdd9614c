import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Item } from "./arrangement";
import type { Editor } from "./editor";
import { countOf } from "./topology";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

interface Row {
  key: string;
  name: string;
  kind: "device" | "offline" | "segment";
  items: Item[];
}

function rowsOf(editor: Editor): Row[] {
  const rows: Row[] = [];
  let whole: Item[] = [];
  for (const item of editor.items) {
    const { id, name } = item.device;
    if (!item.index) {
      whole = [];
      const kind = editor.engine.lights?.devices[id]?.available ? "device" : "offline";
      rows.push({ key: id, name, kind, items: whole });
    }
    whole.push(item);
    if (item.piece.name) {
      rows.push({ key: item.key, name: item.piece.name, kind: "segment", items: [item] });
    }
  }
  return rows;
}

/** The list is one stop for Tab, and the arrows go through it. */
function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
}

/** Every device, with its segments under it. The boxes select several without a keyboard. */
export function deviceList(editor: Editor, focusStage: () => void) {
  const rows = rowsOf(editor);
  const isSelected = ({ items }: Row) => items.every((item) => editor.has(item));
  const tabStop = rows.find(isSelected) ?? rows[0];
  const choose = (key: string, event: MouseEvent, adds: boolean) => {
    const items = rowsOf(editor).find((row) => row.key === key)?.items ?? [];
    if (adds || event.shiftKey || event.ctrlKey || event.metaKey) editor.toggle(items);
    else editor.select(items);
    if (editor.frame) editor.camera.reveal(editor.frame.centre);
    // After a click the arrows should move the device. After Enter they go on through the list.
    if (event.detail) focusStage();
  };
  const draw = (row: Row) => {
    const { key, name, kind, items } = row;
    const leds = items.reduce((sum, { piece }) => sum + countOf(piece.topology), 0);
    const label = kind === "segment" ? items[0]?.label : name;
    return guard(
      [editor, label, kind, leds, isSelected(row), row === tabStop],
      () => html`
        <li class="row ${kind} ${isSelected(row) ? "selected" : ""}">
          <input type="checkbox" aria-label="Also select ${label}" tabindex="-1" .checked=${live(isSelected(row))}
            @click=${(event: MouseEvent) => choose(key, event, true)} />
          <button class="plain grow" aria-pressed=${isSelected(row)} tabindex=${row === tabStop ? 0 : -1}
            aria-label="${label}${kind === "offline" ? ", offline" : ""}"
            @click=${(event: MouseEvent) => choose(key, event, false)}>
            <span class="grow truncate">${name}</span>
            ${kind === "offline" ? html`<span class="badge warning">offline</span>` : nothing}
            ${leds ? html`<span class="small muted">${leds.toLocaleString()}</span>` : nothing}
          </button>
        </li>`,
    );
  };
  return html`<ul class="card" aria-label="Devices" @keydown=${moveFocus}>${repeat(rows, ({ key }) => key, draw)}</ul>`;
}
