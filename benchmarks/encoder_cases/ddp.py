"""DDP, which WLED takes too."""

from collections.abc import Callable
from functools import partial

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.ddp import ddp_sender


def _ddp(leds: int) -> tuple[int, Callable[[], object]]:
    return leds, partial(ddp_sender(len, leds, rgbw=False), memoryview(noise(leds)))


CASES: dict[str, Case] = {"ddp, wled": _ddp}
