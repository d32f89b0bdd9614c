/** The fields that say what shape a piece has, and how that is wired. */

import { html, nothing } from "lit";
import { optionsOf } from "../../widgets/parts";
import "../../widgets/select";
import "../../widgets/switch";
import { titleOf } from "../../widgets/text";
import "../../widgets/text-field";
import type { Editor } from "./editor";
import type { Piece } from "./pieces";
import { divisors, type Kind, MOST_FREE_POINTS, reshaped, withRows, withSide } from "./reshaping";
import { CORNERS, countOf, SIDES, type Topology } from "./topology";

const KINDS: Record<Kind, string> = {
  strip: "Strip",
  matrix: "Matrix",
  ring: "Ring",
  perimeter_loop: "Rectangle",
  custom: "Free points",
};

export function shapeFields(editor: Editor, piece: Piece) {
  const [shape, count] = [piece.topology, countOf(piece.topology)];
  if (count < 2 && shape.type !== "path") return nothing;
  const kinds = Object.entries(KINDS)
    .filter(([kind]) => kind !== "custom" || count <= MOST_FREE_POINTS)
    .map(([value, label]) => ({ value, label }));
  return html`
    <hc-select label="Shape" placeholder="Rings" ?hidden=${count < 2} .options=${kinds}
      .value=${shape.type === "path" ? "strip" : shape.type}
      .set=${(kind: Kind) => editor.edit((each) => reshaped(each, kind))}></hc-select>
    ${wiringFields(editor, shape)}`;
}

function wiringFields(editor: Editor, shape: Topology) {
  const become = (topology: Topology) => editor.edit((piece) => ({ ...piece, topology }));
  const setter = (key: string) => (value: unknown) => become({ ...shape, [key]: value });
  const corner = (value: string) =>
    html`<hc-select label="Starts at" .options=${optionsOf(CORNERS)} .value=${value} .set=${setter("start_corner")}></hc-select>`;
  const winding = (value: string) =>
    html`<hc-select label="Runs" .options=${optionsOf(["clockwise", "counter_clockwise"])} .value=${value} .set=${setter("direction")}></hc-select>`;
  switch (shape.type) {
    case "path":
      return html`<hc-switch label="Smooth curve" .value=${shape.smooth} .set=${setter("smooth")}></hc-switch>`;
    case "ring":
      return winding(shape.direction);
    case "matrix": {
      const count = countOf(shape);
      const rows = divisors(count).map((by) => ({
        value: `${by}`,
        label: `${by} of ${count / by}`,
      }));
      return html`
        <div class="columns">
          <hc-select label="Rows" .options=${rows} .value=${`${shape.height}`}
            .set=${(value: string) => editor.edit((piece) => withRows(piece, Number(value)))}></hc-select>
          ${corner(shape.start_corner)}
        </div>
        <hc-switch label="Serpentine" hint="Every second row runs back." .value=${shape.serpentine} .set=${setter("serpentine")}></hc-switch>`;
    }
    case "perimeter_loop":
      return html`
        <div class="columns">
          ${SIDES.map(
            (
              side,
            ) => html`<hc-text type="number" min="0" label=${titleOf(side)} .value=${`${shape[side]}`}
              .set=${(text: string) => become(withSide(shape, side, Number(text)))}></hc-text>`,
          )}
        </div>
        <div class="columns">${corner(shape.start_corner)}${winding(shape.direction)}</div>`;
    default:
      return nothing;
  }
}
