"""What an effect is: a description, controls, and a function from positions to colours."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import getdoc
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ..color.spaces import Floats
from ..model.controls import Control, Values
from ..model.layout import ASPECT, Grid
from ..model.sound import Sound

Category = Literal[
    "ambient",
    "audio",
    "generative",
    "particle",
    "scenic",
    "interactive",
    "fun",
    "source",
    "utility",
    "display",
]
CATEGORIES: tuple[str, ...] = get_args(Category)
SOLID_COLOR = "solid_color"

type Indexes = NDArray[np.intp]


class Points:
    """The places to colour. `x` and `y` run from 0 to 1, rightward and downward.

    `u` and `v` are the same places from the centre, in canvas heights, so circles are round.
    """

    def __init__(self, positions: Grid) -> None:
        self.x: Floats = positions[:, 0].astype(np.float32)
        self.y: Floats = positions[:, 1].astype(np.float32)
        self.u: Floats = (self.x - np.float32(0.5)) * np.float32(ASPECT)
        self.v: Floats = self.y - np.float32(0.5)

    def __len__(self) -> int:
        return len(self.x)


class Frame(NamedTuple):
    """One moment. `time` is in seconds, and runs faster or slower with the speed control."""

    time: float
    sound: Sound


class Paletted(NamedTuple):
    """Colours given as `table[shift + index]`, where the table never changes.

    The output stage then converts the table once, in place of every LED on every frame.
    """

    table: Floats
    indexes: Indexes
    shift: int = 0


type Picture = Floats | Paletted
type Shader = Callable[[Frame], Picture]


def to_colors(picture: Picture) -> Floats:
    """Return a picture as one row of red, green and blue for each point."""
    if isinstance(picture, Paletted):
        return picture.table[picture.shift :].take(picture.indexes, axis=0, mode="clip")
    return picture


@dataclass(frozen=True, kw_only=True)
class Listing:
    """What the catalog says of an effect or a face."""

    id: str
    name: str
    description: str
    category: Category
    tags: tuple[str, ...]
    controls: tuple[Control, ...]
    audio_reactive: bool = False

    def settings(self, overrides: Values) -> dict[str, Any]:
        """Return the plain value of every control."""
        return {
            control.id: overrides.get(control.id, control.default_value).value
            for control in self.controls
        }


@dataclass(frozen=True, kw_only=True)
class Effect(Listing):
    """An effect for LEDs."""

    prepare: Callable[..., Shader]

    def shader(self, points: Points, overrides: Values) -> Shader:
        settings = self.settings(overrides)
        settings.pop("speed", None)
        return self.prepare(points, **settings)

    def rate(self, overrides: Values) -> float:
        """Return how fast the effect's time runs: still at speed 0, real at 0.5, fourfold at 1."""
        return float(2 * self.settings(overrides).get("speed", 0)) ** 2


def effect(
    name: str, category: Category, tags: str, controls: Sequence[Control]
) -> Callable[[Callable[..., Shader]], Effect]:
    """Declare an effect.

    The function takes the points and each control but `speed`, does whatever does not depend on
    time, and returns the shader that is called for each frame. Its docstring is shown to users.
    """

    def declare(prepare: Callable[..., Shader]) -> Effect:
        return Effect(
            id=prepare.__name__,
            name=name,
            description=" ".join((getdoc(prepare) or "").split()),
            category=category,
            tags=tuple(tags.split()),
            controls=tuple(controls),
            audio_reactive=category == "audio",
            prepare=prepare,
        )

    return declare
