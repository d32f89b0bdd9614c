import type { EngineElement } from "../../engine/element";
import { confirm, promptText, toast } from "../../widgets/messages";

/** Saves what is showing under a name, and asks first if that replaces a scene. */
export async function saveScene(from: EngineElement, name: string): Promise<void> {
  const scenes = Object.values(from.engine.lights?.scenes ?? {});
  const old = scenes.find((scene) => scene.name.toLowerCase() === name.toLowerCase());
  if (old) {
    const heading = `Overwrite ${old.name}?`;
    const text = "Its look is replaced with what is showing now. Its name and settings stay.";
    if (!(await confirm(from, { heading, text, action: "Overwrite", danger: true }))) return;
  }
  await from.engine.call("save_scene", { name, overwrite: Boolean(old) }).then(
    () => toast(from, `Saved ${name}`),
    (error) => toast(from, error),
  );
}

export async function saveNewScene(from: EngineElement): Promise<void> {
  const name = await promptText(from, {
    heading: "Save what is showing",
    text: "The scene keeps the zones and layers, the brightness, and each device's light.",
    action: "Save",
    field: { label: "Scene name" },
  });
  if (name) await saveScene(from, name);
}
