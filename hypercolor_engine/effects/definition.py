"""What an effect is: a description, controls, and a function from positions to colours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from ..color.palettes import COVER_ART, PALETTES
from ..color.spaces import Floats
from ..model.controls import Control, Values, accept_values, read_bare
from ..model.layout import ASPECT, Grid
from ..model.scenes import SOLID_COLOR as SOLID_COLOR
from ..model.senses import Trigger
from ..model.sound import SILENCE, Sound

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

type Indexes = NDArray[np.intp]


class Points:
    """The places to colour. `x` and `y` run from 0 to 1, rightward and downward.

    `u` and `v` are the same places from the centre, in canvas heights, so circles are round.
    `index` counts the LEDs along each device, or each part of one, and `fraction` goes from 0 to 1
    along it. `led` numbers all LEDs, device after device.
    """

    # The proportions of what `x` and `y` span, which pictures keep. A display has its own.
    aspect = ASPECT

    def __init__(
        self,
        positions: Grid,
        index: Indexes | None = None,
        count: Indexes | int | None = None,
        led: Indexes | None = None,
    ) -> None:
        self.x: Floats = positions[:, 0].astype(np.float32)
        self.y: Floats = positions[:, 1].astype(np.float32)
        self.u: Floats = (self.x - np.float32(0.5)) * np.float32(ASPECT)
        self.v: Floats = self.y - np.float32(0.5)
        self.led: Indexes = np.arange(len(positions)) if led is None else led
        self.index: Indexes = self.led if index is None else index
        self.count = len(positions) if count is None else count
        self.fraction: Floats = ((self.index + 0.5) / self.count).astype(np.float32)

    def __len__(self) -> int:
        return len(self.x)

    @property
    def is_grid(self) -> bool:
        """Tell whether they are the pixels of a preview or a display, and no device's LEDs."""
        return isinstance(self.count, int)


class Frame(NamedTuple):
    """One moment: the time in seconds, which follows the speed control, and the senses."""

    time: float
    sound: Sound = SILENCE
    triggers: tuple[Trigger, ...] = ()
    received: NDArray[np.uint8] | None = None
    screen: NDArray[np.float32] | None = None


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
    # The controls that name an uploaded picture.
    assets: tuple[str, ...] = ()

    @property
    def unavailable(self) -> str | None:
        """Return why it cannot be shown now, with the remedy."""
        return None

    def settings(self, overrides: Values) -> dict[str, Any]:
        """Return the plain value of every control."""
        return {
            control.id: overrides.get(control.id, control.default_value).value
            for control in self.controls
        }


@dataclass(frozen=True, kw_only=True)
class Effect(Listing):
    """An effect for LEDs. A timer has no speed: its time is the real time since it began."""

    prepare: Callable[..., Shader]
    is_timer: bool = False
    # Whether controls named speed and palette are the engine's, and mean the same in every effect.
    shares_controls: bool = True
    # Whether it has fine detail, as a photo has. A display then draws it sharp and unstretched.
    is_detailed: bool = False
    # Whether its shader works from the frame alone, and not from what another process made.
    is_pure: bool = False
    presets: Mapping[str, Values] = field(default_factory=dict)
    # The colours of each palette that it may be given.
    palettes: Mapping[str, str] = field(default_factory=lambda: PALETTES)

    @property
    def follows_senses(self) -> bool:
        """Tell whether it can change while its time stands still."""
        return self.audio_reactive or self.is_prompted

    @property
    def is_prompted(self) -> bool:
        """Tell whether it shows what may come at any moment, such as a key press or a picture."""
        return self.category in ("interactive", "source")

    def uses_cover_art(self, overrides: Values) -> bool:
        return self.shares_controls and self.settings(overrides).get("palette") == COVER_ART

    @property
    def shows_screen(self) -> bool:
        return self.category == "source" and "screen" in self.tags

    @property
    def takes_presses(self) -> bool:
        return self.category == "interactive"

    def in_layer(self, before: "Effect | None") -> "Effect":
        """Return what draws it in one layer, given what did so before the controls changed."""
        return self

    def shader(self, points: Points, overrides: Values) -> Shader:
        settings = self.settings(overrides)
        if not self.shares_controls:
            return self.prepare(points, **settings)
        settings.pop("speed", None)
        if "palette" in settings:
            default = self.settings({})["palette"]
            settings["palette"] = self.palettes.get(settings["palette"]) or self.palettes[default]
        return self.prepare(points, **settings)

    def rate(self, overrides: Values) -> float:
        """Return how fast the effect's time runs: still at speed 0, real at 0.5, fourfold at 1."""
        if self.is_timer or not self.shares_controls:
            return 1.0
        return float(2 * self.settings(overrides).get("speed", 0)) ** 2


def effect(
    name: str,
    category: Category,
    tags: str,
    controls: Sequence[Control],
    *,
    presets: Mapping[str, Mapping[str, Any]] | None = None,
    is_timer: bool = False,
) -> Callable[[Callable[..., Shader]], Effect]:
    """Declare an effect.

    The function takes the points and each control but `speed`, does whatever does not depend on
    time, and returns the shader that is called for each frame. Its docstring is shown to users.
    `palette` arrives as its colours, for `Palette`. Presets give plain values by control ID.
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
            is_timer=is_timer,
            is_pure=True,
            presets={
                title: accept_values(controls, read_bare(values, title), title)
                for title, values in (presets or {}).items()
            },
        )

    return declare
