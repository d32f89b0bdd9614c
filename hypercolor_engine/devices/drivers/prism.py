"""PrismRGB's Prism Mini and Prism S. The only source is the Rust Hypercolor's prismrgb driver.

The Prism S takes both cables as one run of bytes, the ATX cable's first, in numbered reports.
"""

import time
from collections.abc import Sequence
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware
from ...model.errors import BadArgumentError, Json
from ..controller import (
    Controller,
    ControllerModel,
    Encoder,
    Reports,
    channel_settings,
    dimming,
    limit_white,
    runs,
)
from ..hid import USB_SETTINGS, HidDriver, UsbModel
from ..parts import STRIMER_ATX, STRIMER_DUAL, STRIMER_TRIPLE, arrange, led_count

_REPORT_SIZE = 65
_MINI_LEDS, _MINI_RUN_LEDS, _MINI_COLORS, _MINI_MOST_WHITE = 128, 20, 0xAA, 175
_S_RUN, _S_DIMMING, _S_SETTLE_S = 63, dimming(0.5), 0.05
_S_ATX_SIZE = STRIMER_ATX.led_count * 3
_S_SETTINGS = bytes([0, 0xFE, 0x01, 0, 0, 0])
_S_GPU_CABLES = {"triple": [STRIMER_TRIPLE], "dual": [STRIMER_DUAL], "none": []}
_S_NUMBERS = {"triple": [*range(14)], "dual": [*range(10), 20], "none": [*range(5), 15]}
_RISK = (
    "This protocol is known from only one other program. "
    "A wrong command could change the settings that are stored on the controller."
)


class _CableModel(UsbModel):
    @property
    def lights(self) -> str:
        return "a Strimer ATX cable and a Strimer GPU cable"


_MINI = ControllerModel("16d0:1407", "Prism Mini", 2, channels=1, channel_leds=_MINI_LEDS)
_S = _CableModel("16d0:1294", "Prism S", 2)


def mini_reports(frame: bytes) -> list[bytes]:
    """Return a frame's reports, which always cover the longest strip."""
    colors, size = limit_white(frame, _MINI_MOST_WHITE), _MINI_RUN_LEDS * 3
    starts = range(0, _MINI_LEDS * 3, size)
    return [
        bytes([0, number, len(starts), 0, _MINI_COLORS]) + colors[start : start + size]
        for number, start in enumerate(starts, 1)
    ]


def cable_reports(gpu_cable: str, *, atx_cable: bool) -> Encoder:
    """Plan a Prism S frame."""
    reports, numbers = Reports(), _S_NUMBERS[gpu_cable]
    size = _S_ATX_SIZE + led_count(_S_GPU_CABLES[gpu_cable]) * 3
    for index, run in runs(np.arange(size), _S_RUN):
        if atx_cable or run[-1] >= _S_ATX_SIZE:
            reports.add([0, numbers[index]], run)
    gap = b"" if atx_cable else bytes(_S_ATX_SIZE)
    return lambda frame: reports(gap + frame.translate(_S_DIMMING))


class PrismMini(Controller[ControllerModel]):
    """PrismRGB's Prism Mini.

    Say what is on its channel, such as `3x ring 12, 30`. Each LED is held to about a quarter of
    full white, to spare the USB port. Releasing only ends the stream. What the controller shows
    then, or after the engine stops, is up to its firmware.
    """

    id = "prism_mini"
    label = "Prism Mini"
    vendor = "PrismRGB"
    checked_against = "A decoder written from the Rust Hypercolor's source"
    risk = _RISK
    settings: ClassVar[schema.Fields] = channel_settings(1)

    @classmethod
    def table(cls) -> Sequence[ControllerModel]:
        return [_MINI]

    def write_frame(self, frame: bytes) -> None:
        for report in mini_reports(frame):
            self.write(report, _REPORT_SIZE)


class PrismS(HidDriver[_CableModel]):
    """PrismRGB's Prism S, for Lian Li Strimer cables.

    The cables are held to half brightness. Telling the controller which GPU cable it has also sets
    its own colour to black, which is what it is left with on release.
    """

    id = "prism_s"
    label = "Prism S"
    vendor = "PrismRGB"
    checked_against = "A decoder written from the Rust Hypercolor's source"
    risk = _RISK
    settings: ClassVar[schema.Fields] = {
        **USB_SETTINGS,
        schema.optional("atx_cable", "Whether it has the 24-pin cable", True): schema.BOOLEAN,
        schema.required("gpu_cable", "Which 8-pin cable it has"): schema.one_of(*_S_GPU_CABLES),
    }

    @classmethod
    def table(cls) -> Sequence[_CableModel]:
        return [_S]

    def declared(self) -> Hardware:
        cables = {
            "ATX": [STRIMER_ATX] if self.config["atx_cable"] else [],
            "GPU": _S_GPU_CABLES[self.config["gpu_cable"]],
        }
        if not any(cables.values()):
            raise BadArgumentError("config.gpu_cable", "it needs at least one cable")
        return replace(arrange(cables), name=super().declared().name)

    def take_over(self, hardware: Hardware) -> None:
        self._encode = cable_reports(self.config["gpu_cable"], atx_cable=self.config["atx_cable"])
        self._write_settings()

    def write_frame(self, frame: bytes) -> None:
        for report in self._encode(frame):
            self.write(report, _REPORT_SIZE)

    def hand_back(self, found: Json) -> None:
        self._write_settings()

    def _write_settings(self) -> None:
        self.write(_S_SETTINGS + bytes([self.config["gpu_cable"] == "dual"]), _REPORT_SIZE)
        time.sleep(_S_SETTLE_S)
