"""The template language of faces: Jinja in its sandbox, with every value written as text."""

import math
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import NoReturn

from jinja2 import BaseLoader, ChainableUndefined, Environment, Undefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..pixel_font import lettering

_LONGEST_FITTED = 400


class _Missing(ChainableUndefined):
    """An attribute that an entity lacks just now. The filters `int` and `float` make it 0."""

    def __float__(self) -> NoReturn:
        raise TypeError(self._undefined_message)

    __int__ = __float__


def environment(loader: BaseLoader | None = None, fonts: str = "Inter") -> Environment:
    """Return the language. Text is measured in `fonts`, a CSS list."""
    language = ImmutableSandboxedEnvironment(
        loader=loader,
        autoescape=True,
        undefined=_Missing,
        finalize=_as_text,
        # Jinja's own mark for a comment is how CSS goes on after `@media (...)`.
        comment_start_string="{##",
        comment_end_string="##}",
    )
    del language.filters["safe"]

    @lru_cache(maxsize=256)
    def fit(text: object, width: float, size: float, lines: int = 1, weight: int = 600) -> str:
        import blitz_py

        return blitz_py.line_clamp(
            " ".join(str(text)[:_LONGEST_FITTED].split()),
            max_width=max(width, 1),
            max_lines=lines,
            font_size=size,
            font_weight=weight,
            font_family=fonts,
        )

    @lru_cache(maxsize=256)
    def size_to_fit(text: object, width: float, largest: float, weight: int = 600) -> float:
        import blitz_py

        return blitz_py.fit_font_size(
            str(text)[:_LONGEST_FITTED],
            max_width=max(width, 1),
            max_size=largest,
            min_size=largest / 2,
            font_weight=weight,
            font_family=fonts,
        )

    # What is measured may be a list or a sensor, which the caches cannot hold.
    language.filters |= {
        "fit": lambda text, *how, **more: fit(str(_as_text(text)), *how, **more),
        "size_to_fit": lambda text, *how, **more: size_to_fit(str(_as_text(text)), *how, **more),
        "dots": _dots,
        "spokes": _spokes,
        "as_time": _as_time,
        "duration": _duration,
    }
    language.globals |= {"sin": math.sin, "cos": math.cos, "pi": math.pi, "min": min, "max": max}
    return language


def _as_text(value: object) -> object:
    match value:
        case None | Undefined():
            return ""
        case bool():
            return str(value).lower()
        case float():
            return f"{value:.10g}"
    return value


def _dots(text: object) -> list[str]:
    return lettering(str(_as_text(text))[:_LONGEST_FITTED])


def _spokes(levels: Sequence[float], x: float, y: float, inner: float, longest: float) -> str:
    """Return an SVG path of lines that point outward, clockwise from the bottom of a ring."""
    return "".join(
        f"M{x + inner * right:.1f} {y + inner * down:.1f}l{length * right:.2f} {length * down:.2f}"
        for level, (right, down) in zip(levels, _directions(len(levels)), strict=True)
        # A line of no length would lose its round ends.
        for length in [int(level * longest) + 0.1]
    )


@lru_cache(maxsize=4)
def _directions(count: int) -> list[tuple[float, float]]:
    angles = [(number + 0.5) * math.tau / count for number in range(count)]
    return [(-math.sin(angle), math.cos(angle)) for angle in angles]


def _as_time(text: object) -> datetime | None:
    """Read an ISO date or time. One without a zone is local."""
    try:
        return datetime.fromisoformat(str(text).strip()).astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def _duration(seconds: float) -> str:
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
