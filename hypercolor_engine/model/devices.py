"""A device as the user set it up, and what it said about itself."""

from typing import Any

from msgspec import Struct, field

from ..color.spaces import GAMMA, Rgb
from .layout import Matrix, Placement, Segments, Strip, Topology
from .members import Segment as Segment
from .scenes import DeviceLight, new_id

MAX_DISPLAY_EDGE = 2048
MAX_FPS = 60


class Screen(Struct, frozen=True):
    """The size and shape of a display."""

    width: int
    height: int
    circular: bool = False

    @property
    def shape(self) -> str:
        if self.circular:
            return "round"
        aspect = self.width / self.height
        return "wide" if aspect >= 2 else "tall" if aspect <= 0.5 else "square"


class Hardware(Struct, frozen=True):
    """What a driver knows of a device. It is stored, so that an absent device keeps its place."""

    shape: Topology = Strip(0)
    screen: Screen | None = None
    name: str | None = None
    hardware_id: str | None = None
    firmware: str | None = None
    rgbw: bool = False
    # The curve that the device itself applies to the bytes: 1 if they are duty cycles.
    gamma: float = 1.0
    segments: tuple[Segment, ...] = ()
    # Width over height, where the shape does not tell.
    proportion: float | None = None
    # For a keyboard: the key over each LED, as `model.keys` names it, or "" where there is none.
    keys: tuple[str, ...] = ()

    @property
    def frame_size(self) -> int:
        """The bytes in one frame."""
        if self.screen:
            return self.screen.width * self.screen.height * 3
        return self.shape.led_count * (4 if self.rgbw else 3)


class Tuning(Struct, frozen=True):
    """Corrections for one device's LEDs and wiring, the same for every driver."""

    trim: float = 100
    white_balance: Rgb = (1.0, 1.0, 1.0)
    gamma: float = GAMMA
    channel_order: str = "RGB"
    max_amps: float = 0
    led_milliamps: float = 60
    max_fps: int = MAX_FPS
    reversed: bool = False
    as_display: bool = False
    face_fps: int = 30


class Device(Struct, frozen=True):
    """One output of the engine."""

    driver: str
    config: dict[str, Any]
    hardware: Hardware
    given_name: str | None = None
    id: str = field(default_factory=new_id)
    placement: Placement | None = None
    light: DeviceLight = DeviceLight()
    released: bool = False
    # What the driver found before it took the device over, to put back on release.
    found_state: dict[str, Any] | None = None
    tuning: Tuning = Tuning()
    # Keys from pairing. They go to the driver and the store, and nowhere else.
    secrets: dict[str, str] = {}
    # Where it is to go once it has said how many LEDs it has.
    planned: Placement | None = None

    @property
    def name(self) -> str:
        where = self.config.get("host") or self.config.get("path")
        return self.given_name or self.hardware.name or where or self.driver

    @property
    def led_count(self) -> int:
        return self.hardware.shape.led_count

    @property
    def segments(self) -> tuple[Segment, ...]:
        """The segments that it was split in, and then those that it reports itself."""
        if not (self.placement and isinstance(split := self.placement.topology, Segments)):
            return self.hardware.segments
        leds, is_reversed = self.led_count, self.tuning.reversed
        placed = [
            Segment(piece.name, leds - stop if is_reversed else start, stop - start)
            for start, stop, piece in split.runs()
        ][:: -1 if is_reversed else 1]
        names = {each.name.casefold() for each in placed}
        return (*placed, *(s for s in self.hardware.segments if s.name.casefold() not in names))

    @property
    def screen(self) -> Screen | None:
        """What a face is drawn for: its display, or its matrix if the user made that one."""
        shape = self.placement and self.placement.topology
        if self.tuning.as_display and isinstance(shape, Matrix):
            return Screen(shape.width, shape.height)
        return self.hardware.screen
