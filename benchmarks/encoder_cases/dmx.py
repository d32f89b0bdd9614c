"""E1.31 and Art-Net."""

import asyncio
from collections.abc import Callable
from functools import partial

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.dmx.artnet import ArtNet
from hypercolor_engine.devices.drivers.dmx.e131 import E131
from hypercolor_engine.devices.drivers.dmx.universes import DmxStream


def _dmx(family: type[DmxStream], leds: int) -> tuple[int, Callable[[], object]]:
    driver = family({"host": "127.0.0.1", "port": 9, "universe": 1, "led_count": leds})
    driver.sender = lambda universe: len  # type: ignore[method-assign]
    asyncio.run(driver.open(driver.declared()))
    return leds, partial(driver.send, memoryview(noise(leds)))


CASES: dict[str, Case] = {family.id: partial(_dmx, family) for family in (E131, ArtNet)}
