"""Everything that a formula can do.

A number is a scalar, or an array with one for each point. A colour has three such rows.
A value that is undefined is NaN, and every operation passes that on, so that it ends as black.
Time stays float64 until an operation with a bounded result wraps it.
"""

import ast
import math
from collections.abc import Callable
from functools import reduce
from typing import Any, Literal, NamedTuple

import numpy as np

from ...color.palettes import TABLE_SIZE, palette_table
from ...model.sound import SPECTRUM_BINS
from ..definition import Paletted
from ..kit import chance
from .noise import locate, noise

_HUE_OFFSETS = np.array([[0], [2 / 3], [1 / 3]], np.float32)
_BINS = np.linspace(0, 1, SPECTRUM_BINS)
# Unrelated factors, so that random(1, 2) is not random(2, 1).
_SALTS = (1.0, 100 * math.pi, 1000 * math.e)


class Operation(NamedTuple):
    """A function, with its cost in additions and what the compiler must know of it."""

    run: Callable[..., Any]
    # Their names, with a question mark after each that may be left out.
    parameters: str = "a"
    cost: int = 1
    is_bounded: bool = False
    color: Literal["refuses", "passes", "makes"] = "refuses"
    # What it is given before its arguments, and what each of those goes through first.
    context: Literal["palette", "frame"] | None = None
    each: "Operation | None" = None
    help: str = ""


def _defined(value: Any) -> Any:
    """Turn infinity into NaN, so that no later step takes it for a large number."""
    return value + value * 0


def _divide(a: Any, b: Any) -> Any:
    return a / b if type(b) is float and b else _defined(np.divide(a, b))


def _fract(a: Any) -> Any:
    return np.asarray(a - np.floor(a), np.float32)


def _periodic(function: np.ufunc) -> Operation:
    def run(a: Any) -> Any:
        is_wide = isinstance(a, np.ndarray) and a.ndim and a.dtype == np.float64
        return function(_fract(a * (1 / math.tau)) * math.tau if is_wide else a)

    return Operation(run, cost=5, is_bounded=True)


def _comparison(function: np.ufunc) -> Operation:
    return Operation(lambda a, b: function(a, b) + (a - b) * 0, "a b", 5, is_bounded=True)


def _clamp(a: Any, low: Any = 0.0, high: Any = 1.0) -> Any:
    return np.minimum(np.maximum(a, low), high)


def _smoothstep(low: Any, high: Any, a: Any) -> Any:
    share = _clamp(_divide(a - low, high - low))
    return share * share * (3 - 2 * share)


def _random(*keys: Any) -> Any:
    key = sum(np.asarray(each, np.float64) * salt for each, salt in zip(keys, _SALTS, strict=False))
    return chance(np.asarray(key).view(np.int64)).reshape(np.shape(key)) + key * 0


def _rgb(*channels: Any) -> Any:
    return np.array(np.broadcast_arrays(*channels), np.float32).reshape(3, -1)


def _hsv(hue: Any, saturation: Any = 1.0, value: Any = 1.0) -> Any:
    pure = _clamp(np.abs(_fract(_fract(hue) + _HUE_OFFSETS) * 6 - 3) - 1)
    return (1 + (pure - 1) * _clamp(saturation)) * value


def _palette(*, looped: bool) -> Callable[..., Any]:
    def run(colors: str, position: Any, brightness: Any = None) -> Any:
        place = np.atleast_1d(_fract(position) if looped else _clamp(_defined(position)))
        indexes = (place * (TABLE_SIZE if looped else TABLE_SIZE - 1)).astype(np.intp)
        picture = Paletted(palette_table(colors, looped=looped), indexes)
        if not np.isfinite(place.sum()):
            brightness = place * 0 + (1.0 if brightness is None else brightness)
        return picture if brightness is None else channels(picture) * brightness

    return run


def channels(color: Any) -> Any:
    """Return a colour as three rows, looking it up if it is still places in a palette."""
    if not isinstance(color, Paletted):
        return color
    return np.ascontiguousarray(color.table.T).take(color.indexes, axis=1, mode="clip")


_MODULO = Operation(lambda a, b: a - np.floor(_divide(a, b)) * b, "a b", 5)
_POWER = Operation(lambda a, b: _defined(np.power(a, b)), "a b", 10, color="passes")
_LOCATE = Operation(locate, cost=9, is_bounded=True)
CHANNELS = Operation(channels, cost=4, color="passes")
CHOOSE = Operation(lambda c, a, b: np.where(c, a, b) + c * 0, "condition a b", 8, color="passes")

OPERATORS: dict[type[ast.AST], Operation] = {
    ast.Add: Operation(np.add, color="passes"),
    ast.Sub: Operation(np.subtract, color="passes"),
    ast.Mult: Operation(np.multiply, color="passes"),
    ast.Div: Operation(_divide, cost=2, color="passes"),
    ast.FloorDiv: Operation(lambda a, b: np.floor(_divide(a, b)), cost=3),
    ast.Mod: _MODULO,
    ast.Pow: _POWER,
    ast.USub: Operation(np.negative),
    ast.UAdd: Operation(np.positive),
    ast.Not: Operation(lambda a: 1 - np.abs(np.sign(a)), cost=4, is_bounded=True),
    ast.And: Operation(lambda a, b: np.abs(np.sign(a) * np.sign(b)), cost=6, is_bounded=True),
    ast.Or: Operation(lambda a, b: np.sign(np.abs(a) + np.abs(b)), cost=5, is_bounded=True),
    ast.Lt: _comparison(np.less),
    ast.LtE: _comparison(np.less_equal),
    ast.Gt: _comparison(np.greater),
    ast.GtE: _comparison(np.greater_equal),
    ast.Eq: _comparison(np.equal),
    ast.NotEq: _comparison(np.not_equal),
}

FUNCTIONS: dict[str, Operation] = {
    "sin": _periodic(np.sin),
    "cos": _periodic(np.cos),
    "tan": _periodic(np.tan),
    "tanh": Operation(np.tanh, cost=5, is_bounded=True),
    "atan2": Operation(np.arctan2, "y x", 30, is_bounded=True),
    "sqrt": Operation(np.sqrt, cost=2),
    "exp": Operation(np.exp, cost=5),
    "log": Operation(lambda a: _defined(np.log(a)), cost=7),
    "pow": _POWER,
    "abs": Operation(np.abs),
    "sign": Operation(np.sign, cost=2, is_bounded=True),
    "floor": Operation(np.floor),
    "ceil": Operation(np.ceil),
    "round": Operation(np.rint),
    "fract": Operation(_fract, cost=2, is_bounded=True),
    "mod": _MODULO,
    "min": Operation(lambda *each: reduce(np.minimum, each), "a b c? d?", 3, color="passes"),
    "max": Operation(lambda *each: reduce(np.maximum, each), "a b c? d?", 3, color="passes"),
    "hypot": Operation(lambda a, b: np.sqrt(a * a + b * b), "a b", 5),
    "clamp": Operation(_clamp, "a low? high?", 4, color="passes", help="0 to 1 unless told"),
    "mix": Operation(lambda a, b, k: a + (b - a) * k, "a b share", 3, color="passes"),
    "step": _comparison(np.less_equal)._replace(parameters="edge a"),
    "smoothstep": Operation(_smoothstep, "from to a", 10, is_bounded=True),
    "wave": Operation(
        lambda a: 0.5 - 0.5 * np.cos(_fract(a) * math.tau),
        "turns",
        8,
        is_bounded=True,
        help="swings from 0 to 1 and back once a turn",
    ),
    "triangle": Operation(
        lambda a: 1 - np.abs(2 * _fract(a) - 1),
        "turns",
        6,
        is_bounded=True,
        help="the same in straight lines",
    ),
    "noise": Operation(
        noise,
        "a b? c?",
        40,
        is_bounded=True,
        each=_LOCATE,
        help="smooth clouds from 0 to 1, with blobs about 1 across",
    ),
    "random": Operation(
        _random,
        "a b? c?",
        25,
        is_bounded=True,
        help="0 to 1, the same for the same arguments, as in random(led, floor(t))",
    ),
    "spectrum": Operation(
        lambda frame, pitch: np.interp(pitch, _BINS, frame.sound.spectrum),
        "pitch",
        30,
        is_bounded=True,
        context="frame",
        help="the sound's level at a pitch from 0 (bass) to 1 (treble)",
    ),
    "palette": Operation(
        _palette(looped=False),
        "position brightness?",
        6,
        color="makes",
        context="palette",
        help="the palette's first colour at 0 and its last at 1",
    ),
    "cycle": Operation(
        _palette(looped=True),
        "turns brightness?",
        6,
        color="makes",
        context="palette",
        help="through the palette and back to its start once a turn, with no seam",
    ),
    "rgb": Operation(_rgb, "red green blue", 4, color="makes", help="each 0 to 1"),
    "hsv": Operation(_hsv, "hue saturation? value?", 14, color="makes", help="hue in turns"),
}


def signature(name: str) -> str:
    """Return how a function is called."""
    return f"{name}({', '.join(FUNCTIONS[name].parameters.split())})"
