"""One version of one file, and how it has fared."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ...model.errors import Json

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
