"""ASUS Aura's USB controllers, on mainboards and in the Aura Terminal.

From OpenRGB's AsusAuraUSBController and liquidctl's aura_led. A zone has two numbers: one for its
colours, and one for its effect. `EC 3F` would save the effect to flash, and is never sent.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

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
from ..parts import Chain, arrange, led_count, strip

_REPORT_SIZE, _REPORT_ID = 65, 0xEC
_FIRMWARE, _FIRMWARE_ANSWER, _LAYOUT, _LAYOUT_ANSWER = 0x82, 0x02, 0xB0, 0x30
_COLORS, _SHOW = 0x40, 0x80
_BOARD_EFFECT, _HEADER_EFFECT = 0x35, 0x3B
_DIRECT, _RAINBOW = 0xFF, 0x05
_FIRST_GENERATION_HEADERS = bytes([_REPORT_ID, 0x52, 0x53, 0, 1])
_ON_BOARD, _HEADERS, _RUN_LEDS = 4, 4, 20
_REPORT_S = 0.001


@dataclass(frozen=True, kw_only=True)
class _Model(ControllerModel):
    is_mainboard: bool

    @property
    def lights(self) -> str:
        headers = f"up to {self.channels} headers of {self.channel_leds} LEDs"
        return f"the board's LEDs, and {headers}" if self.is_mainboard else headers


_MODELS = [
    _Model(f"0b05:{product}", name, channels=_HEADERS, channel_leds=120, is_mainboard=is_mainboard)
    for name, is_mainboard, products in [
        ("ASUS Aura mainboard", True, "18f3 1939 19af 1aa6 1bed"),
        ("ASUS Aura addressable headers", False, "1867 1872 18a3 18a5"),
        ("ASUS ROG Aura Terminal", False, "1889"),
    ]
    for product in products.split()
]


class _Zone(NamedTuple):
    name: str
    colors_number: int
    effect_number: int
    chain: Chain


def aura_reports(counts: dict[int, int]) -> Reports:
    """Plan a frame for so many LEDs in each zone."""
    reports = Reports()
    for zone, colors in zip(counts, channel_bytes(list(counts.values())), strict=True):
        for number, run in runs(colors, _RUN_LEDS * 3):
            first, leds = number * _RUN_LEDS, len(run) // 3
            show = _SHOW if first + leds == counts[zone] else 0
            reports.add([_REPORT_ID, _COLORS, zone | show, first, leds], run)
    return reports


class AsusAura(Controller[_Model]):
    """The lighting of ASUS mainboards that have an Aura USB controller, and the Aura Terminal.

    The board reports its own LEDs and 12 V headers. Its addressable headers are the channels: say
    what is on each, such as `3x ring 12, 30`. Nothing is saved on the board. It keeps the last
    frame when the engine stops, so off stays dark. Releasing starts a rainbow, because the stored
    effect cannot be recalled; that returns when the board next loses power.
    """

    id = "asus_aura"
    label = "ASUS Aura"
    vendor = "ASUS"
    checked_against = "A decoder written from OpenRGB's and liquidctl's sources"
    settings: ClassVar[schema.Fields] = channel_settings(_HEADERS, needed=False)

    @classmethod
    def table(cls) -> Sequence[_Model]:
        return _MODELS

    def inspect(self) -> Hardware:
        version = self._ask(_FIRMWARE, _FIRMWARE_ANSWER)[2:18].decode("ascii", "replace")
        self._zones = self._find_zones(self._ask(_LAYOUT, _LAYOUT_ANSWER))
        hardware = arrange({zone.name: zone.chain for zone in self._zones})
        return replace(hardware, firmware=schema.tidy_name(version))

    def take_over(self, hardware: Hardware) -> None:
        counts = {zone.colors_number: led_count(zone.chain) for zone in self._zones}
        self._reports = aura_reports(counts)
        self.max_fps = frame_rate(len(self._reports), _REPORT_S)
        if self.model.is_mainboard:
            self.write(_FIRST_GENERATION_HEADERS, _REPORT_SIZE)
        self._start_effect(_DIRECT)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame):
            self.write(report, _REPORT_SIZE)

    def hand_back(self, found: Json) -> None:
        self._start_effect(_RAINBOW)

    def _find_zones(self, layout: bytes) -> list[_Zone]:
        headers = layout[6]
        leds, plain_headers = (layout[31], layout[33]) if self.model.is_mainboard else (0, 0)
        plain_headers = plain_headers if plain_headers <= leds else 0
        on_board = [strip(leds - plain_headers, "LEDs")] if leds > plain_headers else []
        on_board += [strip(1, "12 V header")] * plain_headers
        zones = [_Zone("Board", _ON_BOARD, 0, on_board)]
        for header, chain in enumerate(self.chains()):
            if chain and header >= headers:
                problem = f"it has no addressable header {header + 1}, only {headers}"
                raise DeviceError(problem, f"empty channel_{header + 1} in its settings")
            zones.append(_Zone(f"Header {header + 1}", header, header + bool(leds), chain))
        return [zone for zone in zones if zone.chain]

    def _start_effect(self, effect: int) -> None:
        for zone in self._zones:
            if self.model.is_mainboard:
                command = [_BOARD_EFFECT, zone.effect_number, 0, 0, effect]
            else:
                command = [_HEADER_EFFECT, zone.effect_number, 0, effect]
            self.write(bytes([_REPORT_ID, *command]), _REPORT_SIZE)

    def _ask(self, question: int, kind: int) -> bytes:
        return self.ask(
            bytes([_REPORT_ID, question]),
            _REPORT_SIZE,
            lambda answer: len(answer) >= _REPORT_SIZE - 1 and answer[1] == kind,
        )
