/** The lists that many views read. Each is undefined until it has come. */
import type { EngineClient } from "./client";
import type { Effect, Named, Palette, Preset } from "./types";

const PAGE = 100;

/** Every effect and face. */
export function effects(engine: EngineClient): Effect[] | undefined {
  const load = async () => {
    const all: Effect[] = [];
    for (;;) {
      const page = await engine.call<{ effects: Effect[]; has_more: boolean }>("list_effects", {
        limit: PAGE,
        offset: all.length,
      });
      all.push(...page.effects);
      if (!page.has_more) return all;
    }
  };
  return engine.cached("effects", load, "library").value;
}

export function effectById(engine: EngineClient, id: string | undefined): Effect | undefined {
  return effects(engine)?.find((effect) => effect.id === id);
}

export function isFace(effect: Effect): boolean {
  return effect.category === "display";
}

export function presets(engine: EngineClient): Preset[] | undefined {
  return engine.query<{ presets: Preset[] }>("list_presets", {}, "library").value?.presets;
}

export function palettes(engine: EngineClient): Palette[] | undefined {
  return engine.query<{ palettes: Palette[] }>("list_palettes", {}, "library").value?.palettes;
}

export function favorites(engine: EngineClient): Named[] | undefined {
  return engine.query<{ favorites: Named[] }>("list_favorites", {}, "library").value?.favorites;
}

/** The names of Home Assistant's entities, by ID. The engine's own page has none. */
export function entities(engine: EngineClient): Record<string, string> {
  return engine.cached("entities", async () => engine.connection.entities?.(), 60_000).value ?? {};
}

/** Tells whether every word of a search is in one of the texts. */
export function matches(search: string, ...texts: string[]): boolean {
  const haystack = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
