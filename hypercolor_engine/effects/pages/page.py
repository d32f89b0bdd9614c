"""One version of one file, how it has fared, and what it is asked to draw."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from ...model.errors import Json
from ...model.media import Asset
from ..definition import Frame

# The subject that is whichever media player is playing.
PLAYER = "media_player.*"


class Facts:
    """What a page can be told of. This one knows nothing, as for a file that is only being read."""

    def members(self, wants: Collection[str], named: Collection[str]) -> Json:
        """Return members of `engine`, given the sensors that the controls name. It may block."""
        return {}

    def asset(self, name: str) -> Asset | None:
        """Return the asset of this ID or name."""
        return None

    def data_url(self, asset: Asset) -> str:
        """Return an asset as the one kind of address that a page can load. It may block."""
        return ""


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
    asset_controls: tuple[str, ...]
    meters: tuple[str, ...]
    uses_webgl: bool
    uses_video: bool
    # SignalRGB's effects move by a step for each frame, and expect 60 a second.
    counts_frames: bool
    fault: str | None = None
    complaint: str | None = None

    @property
    def entities(self) -> set[str]:
        """What it wants from Home Assistant, whatever its controls say."""
        return {PLAYER} if "media" in self.wants else set()


class Ask(NamedTuple):
    """A moment and the controls' values. Of two asks, the later `version` has the right values."""

    frame: Frame
    controls: Json
    version: int = 0
    # Whether the picture is for so many points that it needs every pixel.
    is_dense: bool = False
