/** The card's settings, and the form from which Home Assistant makes its editor. */

const PARTS = {
  show_preview: "Show the live picture",
  show_brightness: "Show brightness",
  show_favorites: "Show favourites",
  show_scenes: "Show scenes",
  show_controls: "Show speed and intensity",
  show_audio: "Show the music meter and delay",
  show_devices: "Show who holds a device",
};

export type Part = keyof typeof PARTS;
export type CardConfig = { name?: string; config_entry_id?: string } & { [P in Part]?: boolean };

const parts = Object.keys(PARTS) as Part[];
const LABELS: Record<string, string> = { name: "Name", config_entry_id: "Engine", ...PARTS };
const HELP: Record<string, string> = {
  config_entry_id: "Needed only to choose among several.",
};

export function assertConfig(config: CardConfig): void {
  const kinds = {
    name: "string",
    config_entry_id: "string",
    ...Object.fromEntries(parts.map((part) => [part, "boolean"])),
  };
  for (const [key, kind] of Object.entries(kinds)) {
    const value = config[key as keyof CardConfig];
    if (value !== undefined && typeof value !== kind) {
      throw new Error(`${key} must be ${kind === "string" ? "text" : "true or false"}`);
    }
  }
}

export const configForm = {
  schema: [
    { name: "name", selector: { text: {} } },
    { name: "config_entry_id", selector: { config_entry: { integration: "hypercolor" } } },
    ...parts.map((name) => ({ name, default: true, selector: { boolean: {} } })),
  ],
  assertConfig,
  computeLabel: ({ name }: { name: string }) => LABELS[name],
  computeHelper: ({ name }: { name: string }) => HELP[name],
};
