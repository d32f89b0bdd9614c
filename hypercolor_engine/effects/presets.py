"""Every preset: those that effects come with, and the user's."""

import re

from ..model.library import Library, Preset
from .definition import Effect
from .registry import Catalog


def all_presets(catalog: Catalog, library: Library) -> dict[str, Preset]:
    """Return the presets whose effect is in the catalog, by ID."""
    built_in = [
        Preset(name, each.id, controls, f"{each.id}/{re.sub(r'\W+', '_', name.lower())}")
        for each in catalog
        if isinstance(each, Effect)
        for name, controls in each.presets.items()
    ]
    own = [preset for preset in library.presets.values() if preset.effect_id in catalog.listings]
    # The user's name wins over one that a later release brings.
    taken = {preset.name.casefold() for preset in own}
    return {p.id: p for p in [*own, *(p for p in built_in if p.name.casefold() not in taken)]}
