"""Commands for palettes, presets and favourites."""

from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from ..color.palettes import COVER_ART, PALETTES
from ..color.text import to_hex
from ..effects.look_names import RESERVED_NAMES
from ..engine import Draft, Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.library import Preset
from ..model.scenes import without
from ..model.schema import optional, required
from ..model.selectors import by_name, reference, select
from .arguments import (
    BY_NAME,
    COLOR_HELP,
    CONTROLS,
    LOOK_HELP,
    read_color,
    read_controls,
    read_look,
    select_effect,
    select_look,
)
from .table import command

MAX_PALETTES, MAX_STOPS, MAX_PRESETS = 256, 64, 2000

_OVERWRITE = {optional("overwrite", "Replace your own of this name", False): schema.BOOLEAN}


class _Palette(NamedTuple):
    id: str
    name: str


def change_library(draft: Draft, **changes: object) -> None:
    """Replace some parts of the library."""
    draft.state = replace(draft.state, library=replace(draft.state.library, **changes))


@command("List palettes", role="read")
async def list_palettes(engine: Engine) -> Json:
    """List the palettes that an effect's `palette` control can take, with their colours."""
    own = engine.state.library.palettes
    return {
        "palettes": [
            {"name": name, "colors": colors, "built_in": name not in own}
            for name, colors in palette_colors(engine).items()
        ]
    }


def palette_colors(engine: Engine) -> dict[str, list[str]]:
    """Return each palette's colours by its name."""
    palettes = PALETTES | {COVER_ART: engine.catalog.cover} | engine.state.library.palettes
    return {name: colors.split() for name, colors in palettes.items()}


@command(
    "Save palette",
    {
        required("name", "The palette's name"): schema.NAME,
        required("colors", f"Evenly spaced colours. {COLOR_HELP}"): schema.list_of(
            schema.TEXT, MAX_STOPS, fewest=2
        ),
        **_OVERWRITE,
    },
    destructive=True,
)
async def save_palette(engine: Engine, name: str, colors: list[str], overwrite: bool) -> Json:
    """Add a palette for every effect. End it in its first colour to make it a circle."""
    stops = [to_hex(read_color(text, f"colors.{index}")) for index, text in enumerate(colors)]
    async with engine.edit(set_up=True) as draft:
        own = draft.state.library.palettes
        taken = next((key for key in PALETTES | own if key.casefold() == name.casefold()), None)
        if taken and taken not in own:
            raise BadArgumentError("name", f"{taken!r} is a built-in palette; choose another name")
        if taken and not overwrite:
            raise ConflictError(f"a palette named {taken!r} exists; rename, or set overwrite")
        if not taken and len(own) >= MAX_PALETTES:
            raise ConflictError(f"there are already {MAX_PALETTES} palettes; delete one first")
        change_library(draft, palettes=own | {taken or name: " ".join(stops)})
    return {"palette": {"name": taken or name, "colors": stops}}


@command(
    "Delete palette",
    {required("name", "One of your own palettes"): schema.TEXT},
    destructive=True,
    idempotent=False,
)
async def delete_palette(engine: Engine, name: str) -> Json:
    """Delete one of your own palettes, unless a stored look uses it."""
    async with engine.edit(set_up=True) as draft:
        own = draft.state.library.palettes
        name = select([_Palette(key, key) for key in own], name, "name").name
        users = {
            where
            for where, source in draft.state.sources()
            if (palette := source.controls.get("palette")) and palette.value == name
        }
        formulas = draft.state.library.formulas.values()
        users |= {f"the effect {each.name!r}" for each in formulas if each.palette == name}
        if users:
            raise ConflictError(f"it is used by {', '.join(sorted(users))}")
        change_library(draft, palettes=without(own, name))
    return {"deleted": True, "palette": {"name": name}}


def _preset_document(engine: Engine, preset: Preset) -> Json:
    library = engine.state.library
    return reference(preset) | {
        "effect_id": preset.effect_id,
        "controls": to_builtins(preset.controls),
        "built_in": preset.id not in library.presets,
        "favorite": preset.id in library.favorites,
    }


@command(
    "List presets", {optional("effect", f"Only this effect's, {BY_NAME}"): schema.TEXT}, role="read"
)
async def list_presets(engine: Engine, effect: str | None = None) -> Json:
    """List the named looks. set_light, add_layer and show_alert take one as their `effect`."""
    wanted = None if effect is None else select_effect(engine, effect, "effect").id
    presets = [each for each in engine.presets.values() if wanted in (None, each.effect_id)]
    return {"presets": [_preset_document(engine, each) for each in sorted(presets, key=by_name)]}


@command(
    "Save preset",
    {
        required("name", "The preset's name"): schema.NAME,
        optional("effect", f"{LOOK_HELP}; else the one that is showing"): schema.TEXT,
        **CONTROLS,
        **_OVERWRITE,
    },
    destructive=True,
)
async def save_preset(
    engine: Engine,
    name: str,
    overwrite: bool,
    effect: str | None = None,
    controls: Json | None = None,
) -> Json:
    """Store an effect with tuned controls under a name."""
    async with engine.edit(set_up=True) as draft:
        if effect is not None:
            source = read_look(engine, effect, controls)
            preset = Preset(name, source.effect_id, source.controls)
        elif (shown := draft.state.scene_look) and (listing := engine.catalog.effect(shown)):
            values = shown.effect.controls | read_controls(draft.state, listing, controls)
            preset = Preset(name, listing.id, values)
        else:
            raise BadArgumentError("effect", "no effect is showing, so name one")
        own = draft.state.library.presets
        if old := _namesake(engine, name):
            if not overwrite:
                raise ConflictError(f"a preset named {old.name!r} exists; rename, or set overwrite")
            preset = replace(preset, id=old.id)
        elif len(own) >= MAX_PRESETS:
            raise ConflictError(f"there are already {MAX_PRESETS} presets; delete one first")
        change_library(draft, presets=own | {preset.id: preset})
    return {"preset": _preset_document(engine, preset)}


def _namesake(engine: Engine, name: str) -> Preset | None:
    """Effects and presets share the lights' effect list, so they cannot share a name."""
    folded, own = name.casefold(), engine.state.library.presets.values()
    if mine := next((preset for preset in own if preset.name.casefold() == folded), None):
        return mine
    names = [each.name for each in engine.catalog] + [each.name for each in engine.presets.values()]
    if folded in map(str.casefold, [*names, *engine.catalog.listings, *RESERVED_NAMES]):
        raise BadArgumentError("name", f"{name!r} is built in; choose another name")
    return None


@command(
    "Delete preset",
    {required("preset", f"One of your own presets, {BY_NAME}"): schema.TEXT},
    destructive=True,
    idempotent=False,
)
async def delete_preset(engine: Engine, preset: str) -> Json:
    """Delete one of your own presets. Scenes and playlists keep their copies of its controls."""
    async with engine.edit(set_up=True) as draft:
        library = draft.state.library
        chosen = select(library.presets.values(), preset, "preset")
        favorites = tuple(key for key in library.favorites if key != chosen.id)
        change_library(draft, presets=without(library.presets, chosen.id), favorites=favorites)
    return {"deleted": True, "preset": reference(chosen)}


@command("List favorites", role="read")
async def list_favorites(engine: Engine) -> Json:
    """List the favourite effects and presets, in the order in which they were marked."""
    looks = (
        engine.presets.get(key) or engine.catalog.listings.get(key)
        for key in engine.state.library.favorites
    )
    return {"favorites": [reference(look) for look in looks if look]}


@command(
    "Set favorite",
    {
        required("effect", LOOK_HELP): schema.TEXT,
        optional("favorite", "Whether it is one", True): schema.BOOLEAN,
    },
)
async def set_favorite(engine: Engine, effect: str, favorite: bool) -> Json:
    """Mark an effect or a preset as a favourite, which puts it first in the lights' effect list."""
    async with engine.edit(set_up=True) as draft:
        key, marked = select_look(engine, effect).id, draft.state.library.favorites
        kept = (each for each in dict.fromkeys((*marked, key)) if favorite or each != key)
        change_library(draft, favorites=tuple(kept))
    return await list_favorites(engine)
