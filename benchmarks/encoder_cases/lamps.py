"""Hue, Nanoleaf, Govee and LIFX. Hue's time leaves out its encryption."""

from collections.abc import Callable
from uuid import UUID

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.govee.messages import segment_frame, whole_lamp
from hypercolor_engine.devices.drivers.hue.stream import ChannelEncoder
from hypercolor_engine.devices.drivers.lifx import FrameEncoder
from hypercolor_engine.devices.drivers.lifx.bodies import Bulb, Tile, TileChain, ZonedStrip
from hypercolor_engine.devices.drivers.nanoleaf import PanelEncoder

type _Encode = Callable[[memoryview], object]


def _case(most: int, encoder_for: Callable[[int], _Encode], step: int = 1) -> Case:
    def case(wish: int) -> tuple[int, Callable[[], object]]:
        leds = max(min(wish, most) // step, 1) * step
        encode, frame = encoder_for(leds), memoryview(noise(leds))
        return leds, lambda: encode(frame)

    return case


def _lifx(body: Bulb) -> _Encode:
    return FrameEncoder(body, b"serial").encode


def _tiles(leds: int) -> _Encode:
    return _lifx(TileChain([Tile(index, 1, 8, 8) for index in range(leds // 64)]))


CASES: dict[str, Case] = {
    "hue": _case(20, lambda leds: ChannelEncoder(UUID(int=0), list(range(leds))).encode),
    "nanoleaf": _case(500, lambda leds: PanelEncoder(list(range(leds)), 2).encode),
    "govee": _case(1, lambda _: lambda frame: whole_lamp(*frame)),
    "govee segments": _case(255, lambda _: lambda frame: segment_frame(frame, stretch=True)),
    "lifx bulb": _case(1, lambda _: _lifx(Bulb())),
    "lifx strip": _case(120, lambda leds: _lifx(ZonedStrip(leds))),
    "lifx tiles": _case(320, _tiles, step=64),
}
