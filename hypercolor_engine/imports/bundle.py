"""What a file holds, in the engine's own terms."""

from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5

import numpy as np
from numpy.typing import NDArray

from ..model.errors import Json
from ..model.layout import MAX_DEVICE_LEDS, Grid
from ..model.schema import MAX_NAME_LENGTH, tidy_name
from ..model.state import State

_FARTHEST = 1e15


class UnreadableError(ValueError):
    """The file cannot be imported. The message names the cause, and quotes no secret."""


class Hints(NamedTuple):
    """What the user says of a file, where the file itself does not."""

    name: str
    width: int | None = None
    serpentine: bool = False
    view: str = "front"
    y_down: bool = False


class Part(NamedTuple):
    """A named run of an outline's LEDs."""

    start: int
    stop: int
    name: str


@dataclass
class Outline:
    """Where some LEDs are: one (x, y) row each in wire order, in any unit, with y down.

    An LED whose place the file does not give is NaN.
    """

    name: str
    points: Grid
    notes: list[str] = field(default_factory=list)
    # The name or host of the controller that the file puts it on, and its first LED there.
    controller: str | None = None
    first: int | None = None
    # For a WLED map: the LED in each cell of a grid, row by row, or -1.
    cells: NDArray[np.intp] | None = None
    width: int | None = None
    # In wire order, and with no LED in two.
    parts: list[Part] = field(default_factory=list)

    def __post_init__(self) -> None:
        check_count(len(self.points))
        self.points = np.where(np.isnan(self.points).any(axis=1)[:, None], np.nan, self.points)
        if np.isnan(self.points).all():
            raise UnreadableError("it gives no LED a place")
        if np.nanmax(np.abs(self.points)) > _FARTHEST:
            raise UnreadableError(f"it has a position beyond {_FARTHEST:g}")


class Omission(NamedTuple):
    """Something in the file that does not carry over."""

    kind: str
    name: str
    reason: str


@dataclass
class Bundle:
    """Everything that one file brings. `state` has the devices, the scenes and the library."""

    format: str
    label: str
    outlines: list[Outline] = field(default_factory=list)
    # Whether the outlines share one coordinate system, and so keep their places among each other.
    is_arranged: bool = False
    state: State = field(default_factory=State)
    omissions: list[Omission] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # A few words on a device, scene, preset or playlist, by its ID.
    remarks: dict[str, str] = field(default_factory=dict)
    # The hints that make a difference to this file, as they were taken.
    hints: Json = field(default_factory=dict)

    def omit(self, kind: str, name: str, reason: str) -> None:
        self.omissions.append(Omission(kind, tidy_name(name), reason))


class Names:
    """Gives out names that are fit to store and differ in more than letter case."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def take(self, wanted: str, otherwise: str) -> str:
        name = stem = tidy_name(wanted) or otherwise
        while name.casefold() in self._uses:
            self._uses[stem.casefold()] += 1
            name = suffixed(stem, str(self._uses[stem.casefold()]))
        self._uses[name.casefold()] = 1
        return name


def suffixed(name: str, suffix: str) -> str:
    """Return a name with a word after it, shortened to make room."""
    return f"{name[: MAX_NAME_LENGTH - len(suffix) - 1].strip()} {suffix}"


def stable_id(*path: str) -> str:
    """Return the same ID at each import, so that a second one finds what the first brought."""
    return str(uuid5(NAMESPACE_OID, ascii(path)))


def check_count(led_count: float) -> None:
    """Refuse a shape that no device can have."""
    if led_count < 1:
        raise UnreadableError("it has no LEDs")
    if led_count > MAX_DEVICE_LEDS:
        raise UnreadableError(f"it has more than {MAX_DEVICE_LEDS:,} LEDs, the most for a device")


def by_wire(leds: NDArray[np.intp], points: Grid) -> Grid:
    """Put points in the order of their LEDs. One that is named twice lies in the middle."""
    check_count(int(leds.max(initial=-1)) + 1)
    sums = np.column_stack([np.bincount(leds, axis) for axis in points.T])
    uses = np.bincount(leds)[:, None]
    middles: Grid = np.where(uses > 0, sums / uses.clip(1), np.nan)
    return middles


def counted(count: int, noun: str) -> str:
    """Return such words as "1 LED" and "2,400 LEDs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
