"""The names in a light's effect list, and the one by which it reports what it shows."""

import re

from ..effects.definition import SOLID_COLOR, Effect
from ..effects.look_names import RESERVED_NAMES, look_name
from ..engine import Engine
from ..model.errors import BadArgumentError
from ..model.media import MediaSource
from ..model.mixes import MOST_MIXES, mix_key
from ..model.scenes import Layer, Scene, Zone
from ..model.selectors import by_name
from ..model.state import State

_MIX = re.compile(r".* \(mix ([0-9a-f]{8})\)")


def effect_list(engine: Engine) -> list[str]:
    """Return the favourites, the other effects, and then the other presets."""
    effects = {each.id: each.name for each in engine.catalog if isinstance(each, Effect)}
    presets = sorted(engine.presets.values(), key=by_name)
    names = effects | {preset.id: preset.name for preset in presets}
    first = [key for key in engine.state.library.favorites if key in names]
    return [names[key] for key in dict.fromkeys([*first, *names])]


def saved_looks(engine: Engine, state: State) -> dict[str, Scene]:
    """Return the saved scenes that the master light lists, by name. An effect's name stays its."""
    taken = {name.casefold() for name in (*effect_list(engine), *RESERVED_NAMES)}
    return {
        scene.name: scene
        for scene in state.named_scenes
        if scene.mutation_mode == "snapshot" and scene.name.casefold() not in taken
    }


def saved_look(engine: Engine, state: State, name: str) -> Scene | None:
    """Return the saved scene of this name, if the master light lists it."""
    folded = name.strip().casefold()
    if name in engine.catalog.listings or all(
        s.name.casefold() != folded for s in state.named_scenes
    ):
        return None
    looks = saved_looks(engine, state).items()
    return next((scene for key, scene in looks if key.casefold() == folded), None)


def layer_title(engine: Engine, layer: Layer | None) -> str:
    """Return the name of the effect or the asset that a layer shows."""
    if layer and layer.is_picture:
        asset = engine.state.assets.get(getattr(layer.source, "asset_id", ""))
        return asset.name if asset else "Media"
    listing = engine.catalog.listing(layer)
    return listing.name if listing else "Colors"


def layer_name(engine: Engine, layer: Layer | None) -> str | None:
    """Return the name that brings back one effect, or None for a plain colour."""
    if layer and layer.is_picture:
        return f"{layer_title(engine, layer)} (mix {mix_key([layer])})"
    if layer is None or (listing := engine.catalog.listing(layer)) is None:
        return None
    controls, preset = layer.effect.controls, engine.presets.get(layer.effect.preset_id or "")
    if preset and preset.controls == controls:
        return preset.name
    is_plain_color = listing.id == SOLID_COLOR and listing.settings(controls)["brightness"] == 1
    return None if is_plain_color else look_name(listing, controls)


def stack_name(engine: Engine, zone: Zone) -> str | None:
    """Return the name that brings back a zone's layers."""
    if key := mix_key(zone.layers):
        return f"{layer_title(engine, zone.look)} (mix {key})"
    return layer_name(engine, zone.look)


def named_mix(state: State, name: str) -> tuple[Layer, ...] | None:
    """Return the layers behind a name that `stack_name` made, if it is one."""
    if not (match := _MIX.fullmatch(name.strip())):
        return None
    if match[1] not in state.mixes:
        reason = f"only the last {MOST_MIXES} mixes of layers are kept; use save_scene for good"
        raise BadArgumentError("effect", reason)
    mix = state.mixes[match[1]]
    sources = (layer.source for layer in mix if layer.enabled)
    kept = [not isinstance(each, MediaSource) or each.asset_id in state.assets for each in sources]
    if kept and not any(kept):
        raise BadArgumentError("effect", f"{name.strip()!r} shows an asset that was deleted")
    return mix
