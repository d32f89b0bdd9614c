"""The processor, the memory and the monitoring chips."""

from collections.abc import Iterator
from contextlib import suppress
from statistics import fmean

import psutil

from .reading import MEGABYTE, Counters, Loads, Reading, percent

SOC_CHIPS = ("cpu_thermal", "cpu-thermal", "soc_thermal", "soc-thermal")
CPU_CHIPS = ("coretemp", "k10temp", "zenpower", *SOC_CHIPS)


def _core_times() -> Counters:
    counters = {}
    for core, times in enumerate(psutil.cpu_times(percpu=True)):
        spent = times._asdict()
        # Linux counts a guest's time as a user's too.
        total = sum(seconds for kind, seconds in spent.items() if not kind.startswith("guest"))
        counters[f"cpu_core_{core}_load"] = total - spent["idle"] - spent.get("iowait", 0), total
    return counters


_core_loads = Loads(_core_times)


def loads() -> Iterator[Reading]:
    """Yield the load of the processor, and of each core."""
    cores = _core_loads()
    yield percent("cpu_load", fmean(cores.values()))
    yield from (percent(label, load) for label, load in cores.items())


def memory() -> Iterator[Reading]:
    """Yield the memory in use."""
    ram = psutil.virtual_memory()
    used, total = (round(size / MEGABYTE, 1) for size in (ram.total - ram.available, ram.total))
    yield percent("ram_used", ram.percent)
    yield Reading("ram_used_mb", used, "megabytes", 0, total)


def clock() -> Iterator[Reading]:
    """Yield the cores' mean frequency, where the system tells it."""
    with suppress(AttributeError, NotImplementedError, OSError, RuntimeError):
        if (speed := psutil.cpu_freq()) and speed.current:
            yield Reading(
                "cpu_freq", round(speed.current), "mhz", speed.min or None, speed.max or None
            )


def hottest(chips: tuple[str, ...]) -> float | None:
    """Return the highest temperature on any of these chips."""
    return max((each.value for chip, each in _temperatures() if chip in chips), default=None)


def temperatures() -> Iterator[Reading]:
    """Yield the processor's temperature, and then every probe's."""
    probes = list(_temperatures())
    if on_cpu := [each for chip, each in probes if chip in CPU_CHIPS]:
        yield max(on_cpu, key=lambda each: each.value)._replace(label="cpu_temp")
    yield from (each for _, each in probes)


def fans() -> Iterator[Reading]:
    """Yield the speed of every fan."""
    for chip, found in getattr(psutil, "sensors_fans", dict)().items():
        for number, fan in enumerate(found, 1):
            yield Reading(f"{chip} {fan.label or f'fan{number}'}", fan.current, "rpm", 0)


def _temperatures() -> Iterator[tuple[str, Reading]]:
    for chip, probes in getattr(psutil, "sensors_temperatures", dict)().items():
        for index, each in enumerate(probes):
            label = f"{chip} {each.label or index}"
            yield chip, Reading(label, each.current, "celsius", None, each.high, each.critical)
