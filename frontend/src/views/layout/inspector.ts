/** What can be done with the selection. */

import {
  mdiAlignHorizontalCenter,
  mdiAlignHorizontalLeft,
  mdiAlignHorizontalRight,
  mdiAlignVerticalBottom,
  mdiAlignVerticalCenter,
  mdiAlignVerticalTop,
  mdiDistributeHorizontalCenter,
  mdiDistributeVerticalCenter,
} from "@mdi/js";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { iconButton } from "../../widgets/icon";
import "../../widgets/slider";
import { capitalized, counted } from "../../widgets/text";
import { ACTIONS, actionButton } from "./actions";
import type { Item } from "./arrangement";
import type { Editor } from "./editor";
import type { Axis } from "./geometry";
import { gripsOf } from "./pieces";
import { cornerCuts, MOST_SEGMENTS } from "./reshaping";
import { shapeFields } from "./shape-fields";
import { aligned, spread } from "./snapping";
import { countOf } from "./topology";

const ALIGNMENTS: [icon: string, label: string, Axis, side: number][] = [
  [mdiAlignHorizontalLeft, "Align left", "x", -0.5],
  [mdiAlignHorizontalCenter, "Align centres", "x", 0],
  [mdiAlignHorizontalRight, "Align right", "x", 0.5],
  [mdiAlignVerticalTop, "Align top", "y", -0.5],
  [mdiAlignVerticalCenter, "Align middles", "y", 0],
  [mdiAlignVerticalBottom, "Align bottom", "y", 0.5],
];

export function inspector(editor: Editor) {
  const { selected, only, mode } = editor;
  const [first] = selected;
  if (!first) {
    return html`<p class="muted">Select a device and press Identify to see which it is. Then drag it to where it is in the room. Its first LED has a ring here, and turns green on the real one.</p>`;
  }
  const { trim } = editor.engine.lights?.devices[first.device.id]?.settings ?? {};
  const button = (name: keyof typeof ACTIONS, text = "") =>
    actionButton(editor, ACTIONS[name], text);
  const isFree = only?.piece.topology.type === "custom";
  const leds = selected.reduce((sum, { piece }) => sum + countOf(piece.topology), 0);
  return html`
    <div>
      <h2>${only ? only.label : `${selected.length} selected`}</h2>
      <p class="small muted">${only?.piece.name ? `LEDs ${only.start + 1} to ${only.start + leds} of ${only.device.led_count}` : leds ? counted(leds, "LED") : nothing}</p>
    </div>
    ${only ? absence(editor, only) : nothing}
    <div class="tools">
      ${button("identify", "Identify")}${button("reverse", "Reverse")}
      ${only ? html`${button("bend", isFree ? "Move points" : "Bend")}${button("split", "Split")}` : nothing}
    </div>
    ${only && mode ? modeFields(editor, only) : nothing}
    <div class="icons" role="group" aria-label="Rotate and flip">
      ${button("turnLeft")}${button("turnRight")}${button("flipX")}${button("flipY")}
    </div>
    ${alignment(editor)}
    ${keyed(
      selected.map(({ key }) => key).join(),
      html`
        ${segmentFields(editor)}
        ${only ? shapeFields(editor, only.piece) : nothing}
        <hc-slider label="Brightness trim" min="1" max="100" step="1" unit="%" .value=${trim}
          hint=${first.piece.name ? "For the whole device." : ""} .set=${(value: number) => editor.trim(value)}></hc-slider>`,
    )}`;
}

function absence(editor: Editor, { device }: Item) {
  const entry = editor.engine.lights?.devices[device.id];
  if (!entry || entry.available) return nothing;
  const text = device.led_count
    ? `${capitalized(entry.health.state)}. It can be placed all the same.`
    : "It has not answered yet. Place it now, and its LEDs go there when it does.";
  return html`<p class="notice warning small">${text}</p>`;
}

function alignment(editor: Editor) {
  const pieces = editor.selected.map(({ piece }) => piece);
  const spreader = (icon: string, label: string, axis: Axis) =>
    iconButton(icon, label, () => editor.replace(spread(pieces, axis)));
  return html`
    <div class="icons" role="group" aria-label=${pieces.length > 1 ? "Align" : "Align with the room"}>
      ${ALIGNMENTS.map(([icon, label, axis, side]) => iconButton(icon, label, () => editor.replace(aligned(pieces, axis, side))))}
      ${pieces.length > 2 ? [spreader(mdiDistributeHorizontalCenter, "Space evenly across", "x"), spreader(mdiDistributeVerticalCenter, "Space evenly down", "y")] : nothing}
    </div>`;
}

function modeFields(editor: Editor, { piece, device, start }: Item) {
  const { mode } = editor;
  if (mode?.type === "points") {
    if (piece.topology.type === "custom") {
      return html`<p class="mode small">Drag any LED. This one is number ${start + 1 + (piece.reversed ? countOf(piece.topology) - 1 - mode.grip : mode.grip)}.</p>`;
    }
    return html`
      <div class="mode stack">
        <p class="small">Drag a + to make a corner. The LEDs stay evenly spaced.</p>
        <div class="tools">
          <button @click=${() => editor.addCorner(mode.grip)}>Add corner</button>
          <button ?disabled=${gripsOf(piece).length < 3} @click=${() => editor.removeCorner(mode.grip)}>Remove</button>
        </div>
      </div>`;
  }
  const fits = (cuts: number[]) =>
    cuts.length && cuts.length + device.pieces.length <= MOST_SEGMENTS;
  const corners = cornerCuts(piece);
  const own = device.pieces.length > 1 ? [] : device.own_segments;
  const edges = new Set(own.flatMap((each) => [each.start, each.start + each.count]));
  const ownCuts = [...edges].filter((led) => led && led < device.led_count).sort((a, b) => a - b);
  const ownNames = [0, ...ownCuts].map((led) => own.find((each) => each.start === led)?.name ?? "");
  return html`
    <div class="mode stack">
      <hc-slider label="Split after LED" min="1" max=${countOf(piece.topology) - 1} step="1" unit=" " .value=${mode?.after}
        hint="The real LEDs are green up to the cut, and pink after it."
        .set=${(after: number) => editor.open({ type: "cut", after })}></hc-slider>
      <button class="primary" @click=${() => editor.finish()}>Split here</button>
      ${fits(corners) ? html`<button @click=${() => editor.split(corners)}>Split at its corners</button>` : nothing}
      ${fits(ownCuts) ? html`<button @click=${() => editor.split(ownCuts, ownNames)}>Split in its own ${ownCuts.length + 1} parts</button>` : nothing}
    </div>`;
}

function segmentFields(editor: Editor) {
  const { only, joinable } = editor;
  const [first] = joinable;
  if (!first) return nothing;
  const rename = (text: string) => {
    const name = text.trim();
    if (name) editor.edit((piece) => ({ ...piece, name }));
  };
  const siblings = editor.items.filter(({ device }) => device === first.device);
  return html`
    ${only ? html`<hc-text label="Segment name" .value=${only.piece.name} .set=${rename}></hc-text>` : nothing}
    <div class="tools">
      ${actionButton(editor, ACTIONS.join, only ? `Join ${only.index ? "previous" : "next"}` : "Join")}
      ${siblings.length > joinable.length ? html`<button @click=${() => editor.join(siblings)}>Join all ${siblings.length}</button>` : nothing}
    </div>`;
}
