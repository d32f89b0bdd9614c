"""Corsair's Lighting Node protocol: colours go in planes, and every report is answered.

From OpenRGB's CorsairLightingNodeController, liquidctl's commander_pro, and the compatible firmware
Legion2/CorsairLightingProtocol. That firmware saves a channel's mode when it changes, so the mode
may be repeated with each frame but must not alternate.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware
from ...model.errors import Json
from ..controller import (
    Controller,
    ControllerModel,
    Reports,
    channel_bytes,
    channel_settings,
    frame_rate,
    runs,
)
from ..driver import DeviceError
from ..hid import ANSWER_S

_REPORT_SIZE, _ANSWER_SIZE = 65, 16
_FIRMWARE, _COLORS, _MODE = 0x02, 0x32, 0x38
_SHOW = bytes([0, 0x33, 0xFF])
_HARDWARE, _SOFTWARE = 1, 2
_RUN_LEDS = 50
_EXCHANGE_S = 0.002

_MODELS = [
    ControllerModel(f"1b1c:{product}", f"Corsair {name}", channels=channels, channel_leds=204)
    for product, name, channels in [
        ("0c0b", "Lighting Node Pro", 2),
        ("0c10", "Commander Pro", 2),
        ("0c1a", "Lighting Node Core", 1),
        ("0c1e", "LS100", 1),
        ("0c23", "LT100", 2),
        ("1d00", "Obsidian 1000D", 2),
        ("1d04", "Spec Omega RGB", 2),
    ]
]


def node_reports(counts: Sequence[int]) -> Reports:
    """Plan a frame for so many LEDs on each channel."""
    reports = Reports()
    for channel, colors in enumerate(channel_bytes(counts)):
        if len(colors):
            reports.add([0, _MODE, channel, _SOFTWARE])
        for number, run in runs(colors, _RUN_LEDS * 3):
            for plane in range(3):
                header = [0, _COLORS, channel, number * _RUN_LEDS, len(run) // 3, plane]
                reports.add(header, run[plane::3])
    reports.add(_SHOW)
    return reports


class CorsairNode(Controller[ControllerModel]):
    """Corsair's Lighting Node, Commander Pro, and the kits and cases that are built on them.

    Say what is on each channel, such as `3x QL120, 30`. A channel that is left empty keeps its own
    lighting, and fan speeds are never touched. Releasing brings back the stored lighting. So does
    the controller itself about 20 seconds after the engine stops, even if the lights were off: to
    keep them dark then, store black as its hardware lighting in iCUE.
    """

    id = "corsair_node"
    label = "Corsair Lighting Node"
    vendor = "Corsair"
    checked_against = "A decoder written from a compatible firmware's source; OpenRGB's source"
    settings: ClassVar[schema.Fields] = channel_settings(2)

    @classmethod
    def table(cls) -> Sequence[ControllerModel]:
        return _MODELS

    def inspect(self) -> Hardware:
        answer = self.ask(bytes([0, _FIRMWARE]), _REPORT_SIZE, _is_accepted)
        return replace(self.declared(), firmware=".".join(map(str, answer[1:4])))

    def take_over(self, hardware: Hardware) -> None:
        self._reports = node_reports(self.counts())
        self.max_fps = frame_rate(len(self._reports), _EXCHANGE_S)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame):
            self._exchange(report)

    def hand_back(self, found: Json) -> None:
        for channel, count in enumerate(self.counts()):
            if count:
                self._exchange(bytes([0, _MODE, channel, _HARDWARE]))
        self._exchange(_SHOW)

    def _exchange(self, report: bytes) -> None:
        self.write(report, _REPORT_SIZE)
        if not _is_accepted(answer := self.read(_ANSWER_SIZE, ANSWER_S)):
            raise DeviceError("it refused a command" if answer else "it does not answer")


def _is_accepted(answer: bytes) -> bool:
    return len(answer) >= _ANSWER_SIZE and answer[0] == 0
