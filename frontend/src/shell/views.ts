import {
  mdiCreation,
  mdiFileImportOutline,
  mdiFloorPlan,
  mdiImageMultipleOutline,
  mdiLayersTripleOutline,
  mdiLedStripVariant,
  mdiMonitorDashboard,
  mdiPaletteSwatchOutline,
  mdiRobotOutline,
  mdiSofaOutline,
  mdiStethoscope,
  mdiWaveform,
} from "@mdi/js";
import type { Role } from "../engine/types";
import "../views";

export interface View {
  /** Its route. Its element is `hc-<id>-view`, which gets the rest of the route as `path`. */
  id: string;
  title: string;
  icon: string;
  /** The least role that sees it. */
  role: Role;
}

/** The navigation, in groups. A phone's bar has the first four views. */
const GROUPS: Record<string, View[]> = {
  Play: [
    { id: "room", title: "Room", icon: mdiSofaOutline, role: "read" },
    { id: "effects", title: "Effects", icon: mdiCreation, role: "control" },
    { id: "scenes", title: "Scenes", icon: mdiPaletteSwatchOutline, role: "control" },
  ],
  Design: [
    { id: "layout", title: "Layout", icon: mdiFloorPlan, role: "admin" },
    { id: "layers", title: "Layers", icon: mdiLayersTripleOutline, role: "control" },
    { id: "media", title: "Media", icon: mdiImageMultipleOutline, role: "control" },
    { id: "faces", title: "Faces", icon: mdiMonitorDashboard, role: "control" },
  ],
  "Set up": [
    { id: "devices", title: "Devices", icon: mdiLedStripVariant, role: "admin" },
    { id: "audio", title: "Audio", icon: mdiWaveform, role: "control" },
    { id: "import", title: "Import", icon: mdiFileImportOutline, role: "admin" },
    { id: "agents", title: "Agents", icon: mdiRobotOutline, role: "admin" },
    { id: "diagnostics", title: "Diagnostics", icon: mdiStethoscope, role: "admin" },
  ],
};

export function tagOf(view: View): string {
  return `hc-${view.id}-view`;
}

/** Returns the groups of the views that a role may use. */
export function viewGroups(can: (role: Role) => boolean): [string, View[]][] {
  return Object.entries(GROUPS)
    .map(([name, views]): [string, View[]] => [name, views.filter(({ role }) => can(role))])
    .filter(([, views]) => views.length);
}
