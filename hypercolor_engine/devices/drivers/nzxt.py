"""NZXT's Hue 2 protocol, in which a controller lists the accessories on each channel.

From OpenRGB's NZXTHue2Controller and liquidctl's smart_device. Where the two differ on the report
that shows a channel, this follows OpenRGB. A report's first byte is its command and its ID.
"""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware
from ..controller import (
    GRB,
    Controller,
    ControllerModel,
    Reports,
    by_channel,
    channel_bytes,
    channel_settings,
    frame_rate,
    runs,
)
from ..parts import Chain, Part, arrange, led_count, ring, strip

_REPORT_SIZE = 64
_FIRMWARE, _ACCESSORY_LIST = (0x10, 0x01), (0x20, 0x03)
_DIRECT, _COLORS, _SHOW = 0x22, 0x10, 0xA0
_STILL = bytes.fromhex("00 01 00 00 28 00 00 80 00 32 00 00 01")
_FIRST_ACCESSORY, _CHANNEL_ACCESSORIES = 15, 6
_CHANNEL_LEDS, _RUN_LEDS = 40, 20
_REPORT_S = 0.001

_MODELS = [
    ControllerModel(f"1e71:{each}", f"NZXT {name}", channels=channels, channel_leds=_CHANNEL_LEDS)
    for name, channels, products in [
        ("Hue 2", 4, "2001"),
        ("Hue 2 Ambient", 2, "2002"),
        ("Smart Device V2", 2, "2006 200d 200f"),
        ("RGB & Fan Controller", 2, "2009 200e 2010"),
        ("RGB & Fan Controller", 6, "2011 2019 201f 2020 2022"),
        ("RGB Controller", 3, "2012 2021"),
        ("mainboard", 2, "2005 200b"),
        ("B650E mainboard", 6, "201b"),
        ("Kraken X3", 3, "2007 2014"),
        ("Kraken Elite 2024", 2, "3012"),
    ]
    for each in products.split()
]
_ACCESSORIES = {
    code: parts
    for codes, parts in [
        ([0x01, 0x04], [strip(10)]),
        ([0x05], [strip(8)]),
        ([0x06], [strip(6)]),
        ([0x08], [strip(14, "cable comb")]),
        ([0x09], [strip(15, "underglow")]),
        ([0x0A], [strip(10, "underglow")]),
        ([0x02, 0x0B, 0x0C], [ring(8, "Aer fan")]),
        ([0x13, 0x14], [ring(18, "F fan")]),
        ([0x15, 0x16], [ring(20, "F Duo fan")]),
        ([0x17, 0x18, 0x19], [ring(8, "F Core fan")]),
        ([0x1D, 0x1F], [ring(8, "F Core fan")] * 3),
        ([0x10], [ring(8, "pump ring")]),
        ([0x1E], [ring(24, "pump ring")]),
        ([0x11], [ring(1, "logo")]),
    ]
    for code in codes
}


def hue2_reports(counts: Sequence[int]) -> Reports:
    """Plan a frame for so many LEDs on each channel."""
    reports = Reports()
    for channel, colors in enumerate(channel_bytes(counts, GRB)):
        for number, run in runs(colors, _RUN_LEDS * 3):
            reports.add([_DIRECT, _COLORS + number, 1 << channel, 0], run)
        if len(colors):
            reports.add([_DIRECT, _SHOW, 1 << channel, *_STILL])
    return reports


class Nzxt(Controller[ControllerModel]):
    """NZXT's Hue 2, Smart Device V2, RGB controllers, mainboards and Kraken X3.

    The controller reports its fans and strips. Fill in a channel only to overrule it, as for a
    part that is not NZXT's. Fan and pump speeds are never touched. The last frame stays when the
    engine stops, so off stays dark. It stays on release too, because no command is known that
    brings back the stored lighting.
    """

    id = "nzxt"
    label = "NZXT Hue 2"
    vendor = "NZXT"
    checked_against = "liquidctl, whose colour reports ours match; OpenRGB's source"
    settings: ClassVar[schema.Fields] = channel_settings(6, needed=False)

    @classmethod
    def table(cls) -> Sequence[ControllerModel]:
        return _MODELS

    def inspect(self) -> Hardware:
        firmware = ".".join(map(str, self._ask(*_FIRMWARE)[17:20]))
        codes = self._ask(*_ACCESSORY_LIST)[_FIRST_ACCESSORY:]
        self.warnings = []
        chains = self.chains()
        for channel in range(len(chains)):
            if not self.config.get(f"channel_{channel + 1}", "").strip():
                listed = codes[channel * _CHANNEL_ACCESSORIES :][:_CHANNEL_ACCESSORIES]
                chains[channel] = self._reported(channel + 1, listed)
        self._reports = hue2_reports([led_count(chain) for chain in chains])
        return replace(arrange(by_channel(chains)), firmware=firmware)

    def take_over(self, hardware: Hardware) -> None:
        self.max_fps = frame_rate(len(self._reports), _REPORT_S)

    def write_frame(self, frame: bytes) -> None:
        for report in self._reports(frame):
            self.write(report, _REPORT_SIZE)

    def _reported(self, channel: int, codes: bytes) -> Chain:
        """Return a channel's parts, as far as their LEDs can be placed."""
        chain: list[Part] = []
        for code in filter(None, codes):
            if not (parts := _ACCESSORIES.get(code)):
                self.warnings.append(
                    f"channel {channel} has an unknown accessory (code {code:02X}); "
                    f"say in channel_{channel} what is on it"
                )
                break
            if led_count(chain + parts) > _CHANNEL_LEDS:
                self.warnings.append(
                    f"channel {channel} has more than {_CHANNEL_LEDS} LEDs, and its last parts "
                    "stay dark; move them to another channel"
                )
                break
            chain += parts
        return chain

    def _ask(self, command: int, subject: int) -> bytes:
        expected = bytes([command + 1, subject])
        return self.ask(
            bytes([command, subject]),
            _REPORT_SIZE,
            lambda answer: len(answer) == _REPORT_SIZE and answer.startswith(expected),
        )
