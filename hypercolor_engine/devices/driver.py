"""What a driver provides. Retries, back-off, health and pacing are the link's work."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError, Json
from ..model.layout import MAX_DEVICE_LEDS, grid_topology

if TYPE_CHECKING:
    from PIL.Image import Image

HOST_SETTING = {schema.required("host", "Its IP address or host name"): schema.HOST}
GRID_SETTINGS = {
    schema.required("led_count", "How many LEDs it has"): schema.integer(1, MAX_DEVICE_LEDS),
    schema.optional("rows", "For a matrix, how many rows"): schema.integer(1, MAX_DEVICE_LEDS),
}
RGBW_SETTING = {schema.optional("rgbw", "Whether each LED has a white channel"): schema.BOOLEAN}
TWIN_SETTING = {
    schema.optional("twin", "Which of several identical ones, from 1"): schema.integer(1, 64)
}
SWITCHED_OFF = "it was switched off by its own button or app; turn it off and on again here"

type Secrets = Mapping[str, str]


class DeviceError(Exception):
    """A device did not answer, or answered nonsense. The message and advice are for the user."""

    # What an interface can offer to do about it: "pair" or "replace".
    remedy: ClassVar[str | None] = None

    def __init__(self, message: str, advice: str | None = None) -> None:
        super().__init__(message)
        self.advice = advice


class ChoiceNeededError(DeviceError):
    """A setting must be one of some values that only the device knows."""

    def __init__(self, message: str, setting: str, choices: list[str]) -> None:
        super().__init__(message, f"set its {setting} to one of {', '.join(map(repr, choices))}")
        self.setting, self.choices = setting, choices


class NotPairedError(DeviceError):
    """The device will not give a key yet, or no longer takes the one that it gave."""

    remedy = "pair"

    def __init__(self, message: str) -> None:
        super().__init__(message, "pair it again")


class Found(NamedTuple):
    """A device that could be added. `config` may lack settings that only the user knows."""

    driver: str
    name: str
    hardware_id: str
    config: Json
    warning: str | None = None


class Announcement(NamedTuple):
    """An mDNS service instance."""

    name: str
    host: str
    port: int
    properties: Mapping[str, str]


class Driver:
    """Speaks to one device. Coroutines run on the event loop; `send` runs on a render thread.

    The link calls `describe`, `read_state`, `open` and `set_dark`, in that order, and then sends
    frames. It ends with `close`, after `release` if the device is to be handed back. A driver may
    be opened again after it was closed. A subclass's docstring is its section of the manual.
    """

    id: ClassVar[str]
    label: ClassVar[str]
    vendor: ClassVar[str]
    transport: ClassVar[str]
    protocol: ClassVar[str | None] = None
    settings: ClassVar[schema.Fields]
    # The software and documents that it was tested against, for the manual.
    checked_against: ClassVar[str | None] = None
    # Whether the device answers questions. If so it is asked at every check.
    answers: ClassVar[bool] = False
    check_s: ClassVar[float] = 15.0
    # Whether frames should go on during an outage, so that a device that returns shows them.
    connectionless: ClassVar[bool] = False
    # What a person must do to the device before `pair` can succeed.
    pairing: ClassVar[str | None] = None
    mdns_service: ClassVar[str | None] = None
    # What to try in an outage, unless the error has advice of its own.
    advice: ClassVar[str] = "check its power and its address"

    # These may depend on the settings or the model, and are read when `open` returns.
    max_fps: float = 60
    # Whether its colours reach callers, who must not learn from them which key was pressed.
    tells_colors = False
    # How long an unchanged frame is held back. At 0 it is sent twice a second or more.
    repeat_s: float = 0.0
    # For a display that is slow to redraw as a whole: how long moving lighting is held still.
    backdrop_s: float = 0.0
    # Why adding it needs the user's consent.
    risk: str | None = None

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        self.config = config
        self.secrets: Secrets = secrets or {}
        # As of the last `describe` or `check`: what spoils the picture, and who else holds it.
        self.warnings: list[str] = []
        self.rival: str | None = None
        # The hardware ID that it had when last seen, for settings that fit several devices.
        self.known_id: str | None = None
        # For a failure that shows outside any call. Any thread may call it.
        self.on_failure: Callable[[Exception], None] = lambda _error: None

    @classmethod
    def from_mdns(cls, announcement: Announcement) -> Found | None:
        """Return the device behind an announcement of `mdns_service`."""
        return None

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> Iterable[Found]:
        """Look for devices, everywhere or at one address, without changing any."""
        return ()

    @property
    def address(self) -> str | None:
        """Where the frames go, if anywhere. It differs for any two devices that can both work."""
        return None

    def may_be(self, added: "Driver") -> bool:
        """Tell whether these settings may lead to a device that another driver holds."""
        return self.address == added.address

    @property
    def claims(self) -> frozenset[str]:
        """The parts of a shared receiver, in words, that no other device may use."""
        return frozenset()

    def declared(self) -> Hardware:
        """Return what the settings alone say of the device, or refuse them."""
        return Hardware()

    async def pair(self) -> dict[str, str]:
        """Ask once for the keys that become `secrets`, or raise NotPairedError.

        It may fill in settings that only a paired device can tell, which a new device then keeps.
        """
        return {}

    async def describe(self) -> Hardware:
        """Ask the device what it is. This changes nothing on it."""
        return self.declared()

    async def check(self, known: Hardware) -> Hardware:
        """Ask an open device whether it has changed, as cheaply as it allows."""
        return await self.describe()

    async def wiring(self) -> list[int] | None:
        """Ask on which LED of the wire each pixel of a frame lands (-1: none), if not in order."""
        return None

    async def read_state(self) -> Json:
        """Return what `release` needs to leave the device as it was found. It is stored."""
        return {}

    async def open(self, hardware: Hardware) -> None:
        """Take the device over, and get ready to send frames."""

    def send(self, frame: memoryview) -> None:
        """Send one frame, without blocking or keeping the view. Raise OSError if that fails.

        BlockingIOError only counts a dropped frame.
        """

    def show(self, picture: "Image") -> None:
        """Do the same for a display. The picture is in mode RGBX, and may be kept."""

    async def set_dark(self, dark: bool) -> None:
        """Make sure that a dark device stays dark when frames stop, and undo that."""

    async def release(self, found: Json) -> None:
        """Hand the device back to its firmware. One that answers may not have been opened."""

    async def find_holder(self) -> str | None:
        """Ask a released device whose picture it shows, if it can tell. This changes nothing."""
        return None

    async def close(self) -> None:
        """Free whatever any other method took. This must not fail."""


def twin_name(name: str, twin: int) -> str:
    """Return the name of one of several identical devices. The first has no number."""
    return name if twin == 1 else f"{name} {twin}"


def grid_hardware(config: Json) -> Hardware:
    """Return the hardware that GRID_SETTINGS and RGBW_SETTING describe."""
    led_count, rows = config["led_count"], config.get("rows", 1)
    if led_count % rows:
        raise BadArgumentError("config.rows", f"{led_count} LEDs do not make {rows} equal rows")
    return Hardware(grid_topology(led_count, rows), rgbw=config.get("rgbw", False))
