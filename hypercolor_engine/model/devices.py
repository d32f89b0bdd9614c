"""A device as the user set it up, and what it said about itself."""

from typing import Any

from msgspec import Struct, field

from .layout import Placement, Strip, Topology
from .scenes import DeviceLight, new_id


class Screen(Struct, frozen=True):
    """The size and shape of a display."""

    width: int
    height: int
    circular: bool = False


class Hardware(Struct, frozen=True):
    """What a driver knows of a device. It is stored, so that an absent device keeps its place."""

    shape: Topology = Strip(0)
    screen: Screen | None = None
    name: str | None = None
    hardware_id: str | None = None
    firmware: str | None = None
    rgbw: bool = False
    applies_gamma: bool = False

    @property
    def frame_size(self) -> int:
        """The bytes in one frame."""
        if self.screen:
            return self.screen.width * self.screen.height * 3
        return self.shape.led_count * (4 if self.rgbw else 3)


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

    @property
    def name(self) -> str:
        return self.given_name or self.hardware.name or self.config.get("host") or self.driver

    @property
    def led_count(self) -> int:
        return self.hardware.shape.led_count
