"""What a driver provides. Retries, back-off, health and pacing are the link's work."""

from typing import ClassVar

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError, Json
from ..model.layout import MAX_DEVICE_LEDS, grid_topology

GRID_SETTINGS = {
    schema.required("led_count", "How many LEDs it has"): schema.integer(1, MAX_DEVICE_LEDS),
    schema.optional("rows", "For a matrix, how many rows"): schema.integer(1, MAX_DEVICE_LEDS),
}


class DeviceError(Exception):
    """A device did not answer, or answered nonsense. The message is for the user."""


class Driver:
    """Speaks to one device. Coroutines run on the event loop; `send` runs on a render thread."""

    id: ClassVar[str]
    label: ClassVar[str]
    vendor: ClassVar[str]
    transport: ClassVar[str]
    protocol: ClassVar[str | None] = None
    settings: ClassVar[schema.Fields]
    # Whether the device answers questions. If so it is asked at every check.
    answers: ClassVar[bool] = False
    max_fps: ClassVar[int] = 60

    def __init__(self, config: Json) -> None:
        self.config = config

    @property
    def address(self) -> str | None:
        """Where the frames go, if anywhere."""
        return None

    def declared(self) -> Hardware:
        """Return what the settings alone say of the device, or refuse them."""
        return Hardware()

    async def describe(self) -> Hardware:
        """Ask the device what it is. This changes nothing on it."""
        return self.declared()

    async def check(self, known: Hardware) -> Hardware:
        """Ask a connected device whether it has changed, as cheaply as it allows."""
        return await self.describe()

    async def open(self, hardware: Hardware) -> None:
        """Get ready to send frames."""

    def send(self, frame: memoryview) -> None:
        """Send the bytes of one frame without ever blocking. Raise OSError if that fails."""

    async def read_state(self) -> Json:
        """Return what `release` needs to leave the device as it was found."""
        return {}

    async def set_dark(self, dark: bool) -> None:
        """Make sure that a dark device stays dark when frames stop, and undo that."""

    async def release(self, found: Json) -> None:
        """Hand the device back to its firmware."""

    async def close(self) -> None:
        """Free what `open` took."""


def grid_hardware(config: Json) -> Hardware:
    """Return the hardware that GRID_SETTINGS describe."""
    led_count, rows = config["led_count"], config.get("rows", 1)
    if led_count % rows:
        raise BadArgumentError("config.rows", f"{led_count} LEDs do not make {rows} equal rows")
    return Hardware(grid_topology(led_count, rows))
