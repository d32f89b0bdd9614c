"""Nollie's controllers. The small ones take numbered runs of LEDs, the large ones whole channels.

From OpenRGB's NollieController. The Rust Hypercolor adds the early and v1.2 models, the return to
a small model's own lighting, the Prism 8's dimming, and the 28/12's twelve channels (OpenRGB drives
one). Its `FE 02` would replace the user's stored effect, and is not sent.
"""

import struct
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from ...model import schema
from ...model.devices import Hardware
from ...model.errors import Json
from ..controller import (
    GRB,
    Controller,
    ControllerModel,
    Reports,
    channel_bytes,
    channel_settings,
    dimming,
    frame_rate,
    runs,
)

_SMALL_REPORT, _LARGE_REPORT = 65, 1025
_RUN_LEDS, _EARLY_RUN_LEDS = 21, 20
_EARLY_START = b"\x00\x00\x01"
_SHOW, _OWN_LIGHTING, _SET_LENGTH = b"\x00\xff", b"\x00\xfe\x01", b"\x00\xfe\x03"
_GPU_CABLE_SWITCH = b"\x00\x80"
# The wire channels that end a bank of 16, and the marks that make the banks show.
_BANK_ENDS = {15: 1, 31: 2}
_BANK_PAUSE_S, _REPORT_S = 0.008, 0.001
_RISK = (
    "This protocol is known only from other programs, which disagree on some models. "
    "A wrong command could change the settings that are stored on the controller."
)


@dataclass(frozen=True, kw_only=True)
class SmallModel(ControllerModel):
    """`share` is the part of full brightness that it can feed."""

    order: tuple[int, int, int]
    share: float


@dataclass(frozen=True, kw_only=True)
class LargeModel(ControllerModel):
    """`wiring` is the wire channel behind each port."""

    wiring: tuple[int, ...]


_RGB = (0, 1, 2)
SMALL_MODELS = [
    SmallModel(
        usb_id, name, interface, channels=channels, channel_leds=leds, order=order, share=share
    )
    for usb_id, name, interface, channels, leds, order, share in [
        ("16d2:1f11", "Nollie 1", None, 1, 630, GRB, 1.0),
        ("16d5:1f11", "Nollie 1", None, 1, 630, GRB, 1.0),
        ("16d5:2a01", "Nollie 1", 2, 1, 630, GRB, 1.0),
        ("16d2:1f01", "Nollie 8", None, 8, 126, GRB, 1.0),
        ("16d5:2a08", "Nollie 8", 2, 8, 126, GRB, 1.0),
        ("16d5:1f01", "Nollie 8 or Prism 8", None, 8, 126, GRB, 0.75),
        ("16d5:2c08", "Prism 8", 2, 8, 126, GRB, 0.75),
        ("16d2:1612", "Nollie 8 v1.2", 2, 8, 525, _RGB, 1.0),
        ("16d2:1613", "Nollie 16 v1.2, first half", 2, 8, 525, _RGB, 1.0),
        ("16d2:1615", "Nollie 16 v1.2, second half", 2, 8, 525, _RGB, 1.0),
        ("16d2:1616", "Nollie 28/12", 2, 12, 42, _RGB, 1.0),
        ("16d2:1617", "Nollie 28 L1", 2, 8, 525, _RGB, 1.0),
        ("16d2:1618", "Nollie 28 L2", 2, 8, 525, _RGB, 1.0),
    ]
]
EARLY_MODELS = [
    ControllerModel(f"16d1:{product}", f"Nollie {name}", 2, channels=channels, channel_leds=leds)
    for product, name, channels, leds in [
        ("1612", "8", 8, 100),
        ("1613", "16, first half", 8, 100),
        ("1615", "16, second half", 8, 100),
        ("1616", "28/12", 12, 30),
        ("1617", "28 L1", 8, 100),
        ("1618", "28 L2", 8, 100),
        ("1619", "2", 2, 512),
        ("1620", "TT", 2, 512),
    ]
]

_WIRING_16 = (3, 2, 1, 0, 8, 9, 10, 11, 4, 5, 6, 7, 15, 14, 13, 12)
_WIRING_32 = (
    *(5, 4, 3, 2, 1, 0, 15, 14, 26, 27, 28, 29, 30, 31, 8, 9),
    *(19, 18, 17, 16, 7, 6),  # ATX cable
    *(25, 24, 23, 22, 21, 20),  # GPU cable
    *(13, 12, 11, 10),  # EXT
)
LARGE_MODELS = [
    LargeModel(
        usb_id, f"Nollie {len(wires)}", port, channels=len(wires), channel_leds=256, wiring=wires
    )
    for usb_id, port, wires in [
        ("3061:4716", None, tuple(16 + wire for wire in _WIRING_16)),
        ("16d5:4716", None, _WIRING_16),
        ("16d5:2a16", 0, _WIRING_16),
        ("3061:4714", None, _WIRING_32),
        ("16d5:4714", None, _WIRING_32),
        ("16d5:2a32", 0, _WIRING_32),
    ]
]


def small_reports(model: SmallModel, counts: Sequence[int]) -> Reports:
    """Plan a frame for so many LEDs on each channel."""
    reports, stride = Reports(), model.channel_leds // _RUN_LEDS
    for channel, colors in enumerate(channel_bytes(counts, model.order)):
        for number, run in runs(colors, _RUN_LEDS * 3):
            reports.add([0, channel * stride + number], run)
    reports.add(_SHOW)
    return reports


def early_reports(model: ControllerModel, counts: Sequence[int]) -> Reports:
    """Plan a frame, in which a channel that is in use always has its full length."""
    reports, size = Reports(), _EARLY_RUN_LEDS * 3
    starts, mark = range(0, model.channel_leds * 3, size), 8 if model.channels == 8 else 0
    for channel, colors in enumerate(channel_bytes(counts), 1):
        for number, start in enumerate(starts if len(colors) else [], 1):
            reports.add([0, number, mark, len(starts), channel], colors[start : start + size])
    return reports


def large_reports(model: LargeModel, counts: Sequence[int]) -> Reports:
    """Plan a frame for so many LEDs on each port."""
    reports = Reports()
    by_wire = dict(zip(model.wiring, channel_bytes(counts, GRB), strict=True))
    for wire, colors in sorted(by_wire.items()):
        if len(colors) or wire in _BANK_ENDS:
            header = struct.pack(">xBBH", wire, _BANK_ENDS.get(wire, 0), len(colors) // 3)
            reports.add(header, colors)
    return reports


class Nollie(Controller[SmallModel]):
    """The Nollie 1, 8, 28 and 16 v1.2, and PrismRGB's Prism 8.

    Say what is on each channel, such as `3x ring 12, 30`. The Prism 8 is held to 75% to spare its
    supply. Releasing returns the controller to its own lighting. What it shows after the engine
    stops is up to its firmware.
    """

    id = "nollie"
    label = "Nollie 1, 8 and 28"
    vendor = "Nollie"
    checked_against = "A decoder written from OpenRGB's and the Rust Hypercolor's sources"
    risk = _RISK
    settings: ClassVar[schema.Fields] = channel_settings(12)

    @classmethod
    def table(cls) -> Sequence[SmallModel]:
        return SMALL_MODELS

    def take_over(self, hardware: Hardware) -> None:
        self._reports = small_reports(self.model, self.counts())
        self._dimming = dimming(self.model.share)
        self.max_fps = frame_rate(len(self._reports), _REPORT_S)
        if self.model.usb_id == "16d2:1f11":
            # This model alone must be told the length of its strip.
            self.write(_SET_LENGTH + struct.pack("<H", hardware.shape.led_count), _SMALL_REPORT)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame.translate(self._dimming)):
            self.write(report, _SMALL_REPORT)

    def hand_back(self, found: Json) -> None:
        self.write(_OWN_LIGHTING, _SMALL_REPORT)


class NollieEarly(Controller[ControllerModel]):
    """Nollie's first controllers, whose USB IDs start with 16d1.

    Say what is on each channel, such as `3x ring 12, 30`. Releasing signs off from those with eight
    channels, and only ends the stream for the rest. What a controller shows then, or after the
    engine stops, is up to its firmware.
    """

    id = "nollie_early"
    label = "Nollie, early models"
    vendor = "Nollie"
    checked_against = "A decoder written from the Rust Hypercolor's source"
    risk = _RISK
    settings: ClassVar[schema.Fields] = channel_settings(12)

    @classmethod
    def table(cls) -> Sequence[ControllerModel]:
        return EARLY_MODELS

    def take_over(self, hardware: Hardware) -> None:
        self._reports = early_reports(self.model, self.counts())
        self.max_fps = frame_rate(len(self._reports), _REPORT_S)
        self.write(_EARLY_START, _SMALL_REPORT)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame):
            self.write(report, _SMALL_REPORT)

    def hand_back(self, found: Json) -> None:
        if self.model.channels == 8:
            self.write(_SHOW, _SMALL_REPORT)


class NollieLarge(Controller[LargeModel]):
    """The Nollie 16 and 32.

    Say what is on each channel, such as `3x ring 12, 30`. On the Nollie 32, channels 17 to 22 are
    the strands of the ATX cable (`20` each), 23 to 28 those of the GPU cable (`27` each), and 29 to
    32 the EXT ports. Releasing only ends the stream. What the controller shows then, or after the
    engine stops, is up to its firmware.
    """

    id = "nollie_large"
    label = "Nollie 16 and 32"
    vendor = "Nollie"
    checked_against = "A decoder written from OpenRGB's source"
    risk = _RISK
    settings: ClassVar[schema.Fields] = channel_settings(32)

    @classmethod
    def table(cls) -> Sequence[LargeModel]:
        return LARGE_MODELS

    def take_over(self, hardware: Hardware) -> None:
        counts = self.counts()
        self._reports = large_reports(self.model, counts)
        pauses = len(_BANK_ENDS.keys() & self.model.wiring) * round(_BANK_PAUSE_S / _REPORT_S)
        self.max_fps = frame_rate(len(self._reports) + pauses, _REPORT_S)
        if self.model.usb_id == "3061:4714" and any(gpu_strands := counts[22:28]):
            has_four_strands = gpu_strands[4] <= 20
            self.write(_GPU_CABLE_SWITCH + bytes([has_four_strands]), _SMALL_REPORT)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame):
            self.write(report, _LARGE_REPORT)
            if report[1] in _BANK_ENDS:
                time.sleep(_BANK_PAUSE_S)
