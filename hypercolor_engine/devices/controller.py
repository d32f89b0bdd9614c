"""USB lighting controllers: devices with channels, on which the user hangs fans and strips."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ..model import schema
from ..model.devices import Hardware
from ..model.errors import BadArgumentError
from .hid import USB_SETTINGS, HidDriver, UsbModel
from .parts import Chain, arrange, led_count, parse_chain

GRB, RBG = (1, 0, 2), (0, 2, 1)
NO_LEDS = "it has no LEDs; say in its settings what is on its channels"
_BYTE_VALUES = bytes(range(256))

type Indexes = NDArray[np.intp]
# Turns a frame into the reports that show it.
type Encoder = Callable[[bytes], Sequence[bytes]]


@dataclass(frozen=True, kw_only=True)
class ControllerModel(UsbModel):
    """A controller with so many channels, each for at most so many LEDs."""

    channels: int
    channel_leds: int

    @property
    def lights(self) -> str:
        channels = "1 channel" if self.channels == 1 else f"{self.channels} channels"
        return f"{channels} of up to {self.channel_leds} LEDs"


def channel_settings(channels: int, *, needed: bool = True) -> schema.Fields:
    """Return the settings of a controller. `needed`: it cannot work until it is told."""
    first = schema.required if needed else schema.optional
    hint = "What is on channel 1, in order, such as: 3x QL120, 30 (a strip of 30), ring 12; or none"
    rest = {
        schema.optional(f"channel_{number}", f"What is on channel {number}"): schema.TEXT
        for number in range(2, channels + 1)
    }
    return {**USB_SETTINGS, first("channel_1", hint): schema.TEXT, **rest}


def channel_bytes(counts: Sequence[int], order: Sequence[int] = (0, 1, 2)) -> list[Indexes]:
    """Return where in a frame each channel's bytes are, with each LED's in the given order."""
    leds: Indexes = np.arange(sum(counts) * 3).reshape(-1, 3)[:, order]
    return [each.ravel() for each in np.split(leds, np.cumsum(counts)[:-1])] if counts else []


def runs(indexes: Indexes, length: int) -> Iterator[tuple[int, Indexes]]:
    """Yield numbered pieces of at most this length."""
    return enumerate(indexes[start : start + length] for start in range(0, len(indexes), length))


def limit_white(frame: bytes, most: int) -> bytes:
    """Dim each LED whose red, green and blue add up to more than this, keeping its hue."""
    leds: NDArray[np.int64] = np.frombuffer(frame, np.uint8).reshape(-1, 3).astype(np.int64)
    totals: NDArray[np.int64] = np.maximum(leds.sum(axis=1, keepdims=True), most)
    return (leds * most // totals).astype(np.uint8).tobytes()


def dimming(share: float) -> bytes:
    """Return the table with which `bytes.translate` dims a frame."""
    return bytes(round(level * share) for level in range(256))


class Reports:
    """A frame's reports, planned once, so that encoding is a single gather."""

    def __init__(self) -> None:
        # Indexes into the 256 byte values followed by the frame.
        self._plan: Indexes = np.empty(0, np.intp)
        self._cuts: list[slice] = []

    def __len__(self) -> int:
        return len(self._cuts)

    def add(self, header: Sequence[int], colors: Indexes | None = None) -> None:
        """Append a report: fixed bytes, and then the frame's bytes at these indexes."""
        start = len(self._plan)
        payload = [] if colors is None else [colors + len(_BYTE_VALUES)]
        self._plan = np.concatenate([self._plan, np.array(list(header), np.intp), *payload])
        self._cuts.append(slice(start, len(self._plan)))

    def __call__(self, frame: bytes) -> list[bytes]:
        data = np.frombuffer(_BYTE_VALUES + frame, np.uint8).take(self._plan).tobytes()
        return [data[cut] for cut in self._cuts]


class Controller[M: ControllerModel](HidDriver[M]):
    """Reads the `channel_N` settings."""

    def chains(self) -> list[Chain]:
        """Return what the settings put on each of the model's channels, or refuse them."""
        model = self.listed_model
        chains: list[Chain] = [[] for _ in range(model.channels)]
        for key in (key for key in self.config if key.startswith("channel_")):
            try:
                chain = parse_chain(self.config[key], model.channel_leds)
            except ValueError as error:
                raise BadArgumentError(f"config.{key}", str(error)) from None
            if (number := int(key.removeprefix("channel_"))) <= model.channels:
                chains[number - 1] = chain
            elif chain:
                raise BadArgumentError(f"config.{key}", f"the {model.name} has {model.lights}")
        return chains

    def counts(self) -> list[int]:
        """Return how many LEDs the settings put on each channel."""
        return [led_count(chain) for chain in self.chains()]

    async def describe(self) -> Hardware:
        hardware = await super().describe()
        others = [each for each in self.warnings if each != NO_LEDS]
        self.warnings = others if hardware.shape.led_count else [*others, NO_LEDS]
        return hardware

    def declared(self) -> Hardware:
        hardware = arrange(by_channel(self.chains()))
        return replace(hardware, name=super().declared().name)


def by_channel(chains: Sequence[Chain]) -> dict[str, Chain]:
    """Name the chains for `arrange`."""
    return {f"Channel {number}": chain for number, chain in enumerate(chains, 1)}


def frame_rate(reports: int, report_s: float) -> float:
    """Return the rate that the bus can carry, with a tenth to spare."""
    return min(60, max(int(0.9 / (max(reports, 1) * report_s)), 1))
