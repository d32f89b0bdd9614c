"""What is known of one graphics processor."""

from collections.abc import Iterator
from typing import NamedTuple

from .reading import Reading, percent


class Gpu(NamedTuple):
    """Percent, megabytes, degrees Celsius, watts and megahertz. What it does not tell is None."""

    load: float | None = None
    vram_used: float | None = None
    vram_total: float | None = None
    temp: float | None = None
    power: float | None = None
    freq: float | None = None

    def readings(self, prefix: str) -> Iterator[Reading]:
        if self.load is not None:
            yield percent(f"{prefix}_load", self.load)
        if self.vram_used is not None:
            total = self.vram_total and round(self.vram_total, 1)
            yield Reading(f"{prefix}_vram_used", round(self.vram_used, 1), "megabytes", 0, total)
        if self.temp is not None:
            yield Reading(f"{prefix}_temp", self.temp, "celsius")
        if self.power is not None:
            yield Reading(f"{prefix}_power", round(self.power, 1), "watts", 0)
        if self.freq is not None:
            yield Reading(f"{prefix}_freq", round(self.freq), "mhz", 0)
