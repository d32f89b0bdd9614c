"""DDP, which WLED takes too."""

import asyncio
from collections.abc import Callable

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.ddp import Ddp


def _ddp(leds: int) -> tuple[int, Callable[[], object]]:
    driver = Ddp({"host": "127.0.0.1", "port": 9, "led_count": leds})
    asyncio.run(driver.open(driver.declared()))
    driver.send_packet = len
    frame = memoryview(noise(leds))
    return leds, lambda: driver.send(frame)


CASES: dict[str, Case] = {"ddp, wled": _ddp}
