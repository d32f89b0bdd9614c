"""A WLED matrix whose wiring is left to the sender. Any other WLED costs what DDP does."""

import math
from collections.abc import Callable
from functools import partial

import msgspec

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.wled.api import Config, Info, Leds, Matrix, State
from hypercolor_engine.devices.drivers.wled.driver import painter
from hypercolor_engine.devices.drivers.wled.setup import Setup


def _unmapped(wish: int) -> tuple[int, Callable[[], object]]:
    side = math.isqrt(wish)
    leds, panels = side * side, [{"w": side, "h": side, "s": True}]
    config = {"if": {"live": {"rlm": False}}, "hw": {"led": {"matrix": {"panels": panels}}}}
    info = Info(Leds(leds, matrix=Matrix(side, side)))
    paint = painter(Setup(info, State(), msgspec.convert(config, Config)), len)
    return leds, partial(paint, memoryview(noise(leds)))


CASES: dict[str, Case] = {"wled, unmapped matrix": _unmapped}
