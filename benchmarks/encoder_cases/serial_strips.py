"""Adalight, AWA and TPM2."""

from collections.abc import Callable
from functools import partial

from benchmarks.encoder_cases import Case, noise
from hypercolor_engine.devices.drivers.serial_strips import Adalight, Awa, SerialStrip, Tpm2


def _serial(family: type[SerialStrip], leds: int) -> tuple[int, Callable[[], object]]:
    return leds, partial(family.packet, noise(leds))


CASES: dict[str, Case] = {family.id: partial(_serial, family) for family in (Adalight, Awa, Tpm2)}
