"""Makes an effect of a stored formula."""

import keyword
import math
from functools import lru_cache
from typing import Any

from ...model.controls import Control
from ...model.library import MAX_FORMULAS, Formula, FormulaControl
from .. import controls
from ..definition import Category, Effect, Shader
from ..own import OwnEffect, OwnEffectError
from .compiler import Compiler
from .program import Program
from .syntax import NAME, FormulaError

_TAGS = ("own", "formula")


def compile_formula(formula: Formula) -> tuple[Effect, Program]:
    """Return the formula as an effect, or raise FormulaError."""
    declared: dict[str, Control] = {}
    for number, each in enumerate(formula.controls):
        try:
            if each.id.casefold() in declared:
                raise ValueError(f"{each.id!r} is declared twice")
            declared[each.id.casefold()] = _control(each)
        except ValueError as error:
            raise FormulaError(f"controls.{number}", str(error)) from None
    compiler = Compiler(list(declared.values()))
    program, uses = compiler.compile(formula.values, formula.color), compiler.uses
    category: Category = "audio" if "sound" in uses else "generative"
    effect = OwnEffect(
        id=formula.id,
        name=formula.name,
        description=formula.description,
        category="interactive" if "trigger" in uses else category,
        tags=_TAGS,
        controls=(
            *([controls.speed()] if "time" in uses else []),
            *declared.values(),
            *([controls.palette(formula.palette)] if "palette" in uses else []),
        ),
        audio_reactive="sound" in uses,
        prepare=program.prepare,
        is_pure=True,
    )
    return effect, program


@lru_cache(maxsize=2 * MAX_FORMULAS)
def formula_effect(formula: Formula) -> Effect:
    """Return a stored formula's effect. One that no longer compiles says why when it is shown."""
    try:
        return compile_formula(formula)[0]
    except FormulaError as error:
        reason = f"{error.parameter}: {error}"

    def refuse(*_given: Any) -> Shader:
        raise OwnEffectError(reason)

    return Effect(
        id=formula.id,
        name=formula.name,
        description=formula.description,
        category="generative",
        tags=_TAGS,
        controls=(),
        prepare=refuse,
    )


def _control(declared: FormulaControl) -> Control:
    key, default, low, high = declared.id, declared.default, declared.min, declared.max
    if not NAME.fullmatch(key) or keyword.iskeyword(key):
        raise ValueError(f"{key!r} cannot be a name; use up to 32 letters, digits and _")
    if key.casefold() in ("speed", "palette"):
        raise ValueError(f"leave out {key}: using t adds speed, and palette() or cycle() palette")
    tooltip = declared.description or key.replace("_", " ").capitalize()
    if declared.color is not None and default is None:
        return controls.color(declared.color, key, tooltip)
    if declared.color is not None or default is None:
        raise ValueError("give either default, for a number, or color")
    if not (low <= default <= high and high - low >= 1e-6):
        raise ValueError(f"the default {default:g} must lie between min {low:g} and max {high:g}")
    step = declared.step or 10.0 ** (math.floor(math.log10(high - low)) - 2)
    return controls.slider(key, default, tooltip, low, high, step)
