"""Lian Li's Uni Hubs. They cannot stream, so each frame applies the static effect anew.

Reports, sizes and pauses are from OpenRGB's LianLiController. The Redragon's ID and the SL
Infinity's two rings are from the Rust Hypercolor. The AL V2 is left out, because the two disagree
on how it is addressed.
"""

import math
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched
from typing import ClassVar

import numpy as np
from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware
from ...model.errors import BadArgumentError
from ..controller import RBG, Reports, channel_bytes, limit_white
from ..driver import DeviceError
from ..hid import USB_SETTINGS, HidDriver, UsbModel
from ..parts import AL_FAN, SL_FAN, Part, arrange

_REPORT_ID, _CONTROL, _COLORS = 0xE0, 0x10, 0x30
_STATIC = (0x01, 0x02, 0x00, 0x00)
_SEPARATE_GROUPS = bytes([_REPORT_ID, _CONTROL, 0x34])
_GROUPS, _HUB_LEDS = 4, 8
_MOST_WHITE = 460
_PAUSE_S = 0.005


@dataclass(frozen=True, kw_only=True)
class UniHub(UsbModel):
    """`select` is the command that says how many fans a group has."""

    fan: Part
    most_fans: int
    select: int
    control_size: int
    colors_size: int

    @property
    def lights(self) -> str:
        return f"{_GROUPS} groups of up to {self.most_fans} fans, {self.fan.led_count} LEDs each"

    @property
    def is_first_generation(self) -> bool:
        return self.select == 0x32


MODELS = [
    UniHub(
        f"0cf2:{product}",
        f"Lian Li Uni Hub {name}",
        1,
        (0xFF72, 0xA1),
        fan=fan._replace(name="fan"),
        most_fans=most_fans,
        select=select,
        control_size=control_size,
        colors_size=colors_size,
    )
    for product, name, fan, most_fans, select, control_size, colors_size in [
        ("a100", "SL", SL_FAN, 4, 0x32, 11, 194),
        ("a101", "AL", AL_FAN, 4, 0x40, 65, 146),
        ("a102", "SL Infinity", AL_FAN, 4, 0x60, 65, 353),
        ("a103", "SL V2", SL_FAN, 6, 0x60, 353, 353),
        ("a105", "SL V2", SL_FAN, 6, 0x60, 353, 353),
        ("a106", "SL Redragon", SL_FAN, 4, 0x32, 11, 194),
    ]
]


class UniHubEncoder:
    """Makes the reports for the ports whose colours have changed."""

    def __init__(self, model: UniHub, fans: Sequence[int]) -> None:
        self._model = model
        self._reports = Reports()
        self._shown: dict[int, bytes] = {}
        fan_leds = model.fan.led_count
        for group, colors in enumerate(channel_bytes([n * fan_leds for n in fans], RBG)):
            if not (count := fans[group]):
                continue
            if fan_leds == SL_FAN.led_count:
                selection, ports = [group << 4 | count], {group: colors}
            else:
                hubs, rims = np.hsplit(colors.reshape(count, -1), [_HUB_LEDS * 3])
                selection = [group + 1, count]
                ports = {2 * group: hubs.ravel(), 2 * group + 1: rims.ravel()}
            for port, indexes in ports.items():
                self._reports.add([_REPORT_ID, _CONTROL, model.select, *selection])
                self._reports.add([_REPORT_ID, _COLORS + port], indexes)
                self._reports.add([_REPORT_ID, _CONTROL + port, *_STATIC])

    def __call__(self, frame: bytes) -> list[tuple[bytes, int]]:
        """Return each report with its size."""
        model, changed = self._model, []
        if not model.is_first_generation:
            frame = limit_white(frame, _MOST_WHITE)
        for port, (select, colors, apply) in enumerate(batched(self._reports(frame), 3)):
            if colors != self._shown.get(port):
                self._shown[port] = colors
                control = model.control_size
                changed += [(select, control), (colors, model.colors_size), (apply, control)]
        return changed


class LianLi(HidDriver[UniHub]):
    """Lian Li's Uni Hubs for SL, SL V2, AL and SL Infinity fans.

    Say how many fans are in each group. These hubs suit still looks: a group is written only when
    its colours change, and at most twice a second. White is held to 60%, except on the first SL, to
    spare the LEDs. Fan speeds are never touched. The last frame stays on release and when the
    engine stops, so off stays dark.
    """

    id = "lian_li"
    label = "Lian Li Uni Hub"
    vendor = "Lian Li"
    checked_against = "A decoder written from OpenRGB's source"
    risk = (
        "The hub has no streaming mode and may save each change to its flash memory, which a "
        "moving effect could wear out. The fans may also flicker."
    )
    settings: ClassVar[schema.Fields] = {
        **USB_SETTINGS,
        schema.required("fans_1", "How many fans are in group 1"): schema.integer(0, 6),
        **{
            schema.optional(f"fans_{n}", f"How many fans are in group {n}"): schema.integer(0, 6)
            for n in range(2, _GROUPS + 1)
        },
    }
    max_fps = 2
    repeat_s = math.inf

    @classmethod
    def table(cls) -> Sequence[UniHub]:
        return MODELS

    def declared(self) -> Hardware:
        model, groups = self.listed_model, {}
        for number, fans in enumerate(self._fans, 1):
            if fans > model.most_fans:
                reason = f"a group of the {model.name} has at most {model.most_fans} fans"
                raise BadArgumentError(f"config.fans_{number}", reason)
            groups[f"Group {number}"] = [model.fan] * fans
        if not any(self._fans):
            raise BadArgumentError("config.fans_1", "at least one group must have a fan")
        return replace(arrange(groups), name=super().declared().name)

    def inspect(self) -> Hardware:
        version = re.search(r"-v(\d[\d.]*)$", self.attached.product)
        firmware = version[1] if version else None
        if self.model.usb_id == "0cf2:a101" and firmware == "1.0":
            problem = "its firmware 1.0 speaks another protocol"
            raise DeviceError(problem, "update it with L-Connect, or reach it through OpenRGB")
        return replace(self.declared(), firmware=firmware)

    def take_over(self, hardware: Hardware) -> None:
        self._encode = UniHubEncoder(self.model, self._fans)
        if self.model.is_first_generation:
            self._write_slowly(_SEPARATE_GROUPS, self.model.control_size)

    def write_frame(self, frame: bytes) -> None:
        for report, size in self._encode(frame):
            self._write_slowly(report, size)

    @property
    def _fans(self) -> list[int]:
        return [self.config.get(f"fans_{number}", 0) for number in range(1, _GROUPS + 1)]

    def _write_slowly(self, report: bytes, size: int) -> None:
        self.write(report, size)
        time.sleep(_PAUSE_S)
