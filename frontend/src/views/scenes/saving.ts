import type { EngineElement } from "../../engine/element";
import { confirm, promptText } from "../../widgets/messages";
import { saveNamed } from "../../widgets/saving";

export async function saveNewScene(from: EngineElement): Promise<void> {
  const name = await promptText(from, {
    heading: "Save as a scene",
    text: "A scene keeps everything that is showing, on every device.",
    field: { label: "Name" },
    action: "Save",
  });
  if (name) await saveNamed(from, "save_scene", { name });
}

export async function overwriteScene(from: EngineElement, name: string): Promise<void> {
  const heading = `Replace “${name}”?`;
  const text = "It takes the look and the brightness that are showing now.";
  if (await confirm(from, { heading, text, action: "Replace", danger: true })) {
    await saveNamed(from, "save_scene", { name, overwrite: true });
  }
}
