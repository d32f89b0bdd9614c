"""Commands for formula effects."""

import itertools
import re
import unicodedata

import msgspec
from msgspec.structs import replace

from ..color.palettes import PALETTES
from ..effects.definition import Effect
from ..effects.formulas import reference
from ..effects.formulas.compiler import MAX_COST
from ..effects.formulas.effect import compile_formula
from ..effects.formulas.syntax import FormulaError
from ..effects.look_names import RESERVED_NAMES, split_look_name
from ..engine import Engine
from ..model import schema
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.library import MAX_FORMULAS, Formula, Library
from ..model.scenes import without
from ..model.schema import optional, required
from ..model.selectors import select
from ..model.state import State
from .arguments import BY_NAME
from .catalog import effect_details, effect_summary
from .library import change_library
from .table import command

_MAX_VALUES, _MAX_CONTROLS = 40, 12
_NUMBER = schema.number(-1_000_000, 1_000_000)
_EFFECT = {required("effect", f"The effect, {BY_NAME}"): schema.TEXT}
_CONTROL = {
    required("id", "Its name in expressions, such as scale or intensity"): schema.TEXT,
    optional("default", "For a slider: its first value"): _NUMBER,
    optional("min", "The slider's lowest value; 0 if left out"): _NUMBER,
    optional("max", "The slider's highest value; 1 if left out"): _NUMBER,
    optional("step", "The slider's step, such as 1 for a count"): schema.number(1e-6, 1_000_000),
    optional("color", "In place of default, for a colour picker: its first colour"): schema.TEXT,
    optional("description", "What it does"): schema.NAME,
}
FORMULA = {
    optional(
        "values",
        "Named steps in order, each `name = expression`, such as "
        '["cloud = noise(u*3, v*3, t*0.2)", "glow = smoothstep(0.3, 0.8, cloud)"]. '
        "Expressions are as in Python: numbers, + - * / // % **, comparisons (1 or 0), and, "
        "or, not, and `a if condition else b`. They can read earlier values, controls, and: "
        f"{reference.names()}. Functions, with angles in radians: "
        f"{reference.functions(of_color=False)}",
        [],
    ): schema.list_of(schema.TEXT, _MAX_VALUES),
    required(
        "color",
        "The expression for each LED's colour, such as `palette(cloud, glow)`. Colours come "
        f"from colour controls and from: {reference.functions(of_color=True)}. They can be "
        "named in values, added, multiplied, mixed with mix() and chosen with if. A point "
        "that divides by zero, or is otherwise undefined, is black",
    ): schema.TEXT,
    optional(
        "palette",
        "The first choice for its palette control: one of the user's own, or "
        + ", ".join(PALETTES),
        "Rainbow",
    ): schema.TEXT,
    optional(
        "controls", "What people can tune. Leave out speed and palette, which are added", []
    ): schema.list_of(_CONTROL, _MAX_CONTROLS),
}


@command(
    "Create effect",
    {
        required("name", "The name that people see"): schema.NAME,
        required("description", "A sentence on what it looks like"): schema.TEXT,
        **FORMULA,
        optional("overwrite", "Replace the formula of this name, also where it shows", False): (
            schema.BOOLEAN
        ),
    },
    destructive=True,
)
async def create_effect(engine: Engine, name: str, overwrite: bool, **parts: Json) -> Json:
    """Write a new effect as a formula for the colour of each LED, and add it to the catalog.

    Then look at it with get_preview (`effect`; `at_s` and `sound` pick the moment), refine it
    with `overwrite`, and show it with set_effect. Nothing is kept between frames: move things by
    adding a multiple of t, and let sound change sizes and brightness, never the factor on t. Most
    lights are level strips, so vary it along x. It looks best with saturated colours, a third of
    the LEDs dim, and a glow of its own in silence.
    """
    if split_look_name(name)[1]:
        raise BadArgumentError("name", "a name that ends like (key=value) stands for a tuned look")
    async with engine.edit(set_up=True) as draft:
        library = draft.state.library
        effect_id = _id_for(engine, name, overwrite=overwrite)
        if effect_id not in library.formulas and len(library.formulas) >= MAX_FORMULAS:
            raise ConflictError(f"there are already {MAX_FORMULAS} formulas; delete one first")
        formula, _, cost = compiled(library, parts | {"id": effect_id, "name": name})
        change_library(draft, formulas=library.formulas | {effect_id: formula})
    return {
        "effect": effect_details(engine.catalog.listings[effect_id]),
        "replaced": effect_id in library.formulas,
        "cost": cost,
        "cost_limit": MAX_COST,
    }


def compiled(library: Library, parts: Json) -> tuple[Formula, Effect, float]:
    """Return a formula, its effect and a frame's cost, or refuse with the place of its mistake."""
    formula = msgspec.convert(parts, Formula)
    formula = replace(formula, palette=_palette(library, formula.palette))
    try:
        effect, program = compile_formula(formula)
    except FormulaError as error:
        place = {"column": error.column} if error.column else {}
        raise BadArgumentError(error.parameter, str(error), **place) from None
    return formula, effect, program.frame_cost


@command("Get effect", _EFFECT, role="read")
async def get_effect(engine: Engine, effect: str) -> Json:
    """Describe one effect. A formula comes with the arguments for create_effect that make it."""
    listing = select(engine.catalog, effect, "effect")
    formula = engine.state.library.formulas.get(listing.id)
    return {
        "effect": effect_details(listing),
        "formula": formula and without(msgspec.to_builtins(formula), "id"),
        "file": engine.catalog.files.get(listing.id),
        "used_by": _uses(engine.state, listing.id),
    }


@command("Delete effect", _EFFECT, destructive=True)
async def delete_effect(engine: Engine, effect: str) -> Json:
    """Delete a formula effect that no scene, light, preset or playlist uses.

    The reply holds the arguments for create_effect that would bring it back.
    """
    async with engine.edit(set_up=True) as draft:
        listing, library = select(engine.catalog, effect, "effect"), draft.state.library
        if (formula := library.formulas.get(listing.id)) is None:
            file = engine.catalog.files.get(listing.id)
            what = f"comes from effects/{file}; remove that and rescan" if file else "is built in"
            raise BadArgumentError("effect", f"{listing.name!r} {what}")
        if uses := _uses(draft.state, formula.id):
            reason = f"{formula.name!r} is used by {', '.join(uses)}; change or delete those first"
            raise ConflictError(reason, {"used_by": uses})
        change_library(
            draft,
            formulas=without(library.formulas, formula.id),
            favorites=tuple(each for each in library.favorites if each != formula.id),
        )
    return {
        "deleted": effect_summary(listing),
        "formula": without(msgspec.to_builtins(formula), "id"),
    }


def _uses(state: State, effect_id: str) -> list[str]:
    return sorted({where for where, source in state.sources() if source.effect_id == effect_id})


def _id_for(engine: Engine, name: str, *, overwrite: bool) -> str:
    """Return the ID of the formula that has this name, or else a slug that is free."""
    for other in engine.catalog:
        if name.casefold() == other.name.casefold() or name == other.id:
            if other.id not in engine.state.library.formulas:
                raise ConflictError(f"{other.name!r} exists and is no formula; choose another name")
            if not overwrite:
                raise ConflictError(f"{other.name!r} exists; replace it with overwrite: true")
            return other.id
    presets = [*engine.presets.values(), *engine.state.library.presets.values()]
    if name.casefold() in map(str.casefold, [*RESERVED_NAMES, *(each.name for each in presets)]):
        raise ConflictError(f"the lights' effect list already has {name!r}; choose another name")
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    slug = "_".join(re.findall("[a-z0-9]+", letters)) or "formula"
    # Scenes may still hold the ID of a Python effect whose file is broken at the moment.
    taken = engine.catalog.listings.keys() | {each.effect_id for _, each in engine.state.sources()}
    slugs = itertools.chain([slug], (f"{slug}_{number}" for number in itertools.count(2)))
    return next(each for each in slugs if each not in taken)


def _palette(library: Library, wanted: str) -> str:
    names = {name.casefold(): name for name in PALETTES | library.palettes}
    if (name := names.get(wanted.strip().casefold())) is None:
        raise BadArgumentError("palette", f"{wanted!r} is not one of: {', '.join(names.values())}")
    return name
