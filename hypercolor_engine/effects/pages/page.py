"""One version of one file, how it has fared, and what it is asked to draw."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from ...model.errors import Json
from ..definition import Frame

# The subject that is whichever media player is playing.
PLAYER = "media_player.*"

# Given what a page wants and the sensors that its controls name, it returns members of `engine`.
# It may block.
type Facts = Callable[[Collection[str], Collection[str]], Json]


@dataclass(eq=False, kw_only=True)
class Page:
    """After a fault it stays switched off. A complaint is a mistake that it has survived."""

    filename: str
    source: str
    facts: Facts
    # Of its window, when it is for LEDs.
    size: tuple[int, int]
    # Of audio, screen, sensors, media, net and lighting.
    wants: frozenset[str]
    sensor_controls: tuple[str, ...]
    meters: tuple[str, ...]
    uses_webgl: bool
    # SignalRGB's effects move by a step for each frame, and expect 60 a second.
    counts_frames: bool
    fault: str | None = None
    complaint: str | None = None


class Ask(NamedTuple):
    """A moment and the controls' values. Of two asks, the later `version` has the right values."""

    frame: Frame
    controls: Json
    version: int = 0
    # Whether the picture is for so many points that it needs every pixel.
    is_dense: bool = False
