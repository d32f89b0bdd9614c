"""The host's sensors by label, read only when someone asks. Reading may block."""

import logging
import re
import time
from collections.abc import Callable, Iterable
from functools import cache
from itertools import count

from ..model.errors import Json
from .host.reading import Reading

# The labels that a snapshot has a key for. Any other reading is one of its components.
_HEADLINES = {
    "cpu_load": "cpu_load_percent",
    "cpu_temp": "cpu_temp_celsius",
    "gpu_temp": "gpu_temp_celsius",
    "gpu_load": "gpu_load_percent",
    "gpu_vram_used": "gpu_vram_used_mb",
    "ram_used": "ram_used_percent",
    "ram_used_mb": "ram_used_mb",
}
_CORE = re.compile(r"cpu_core_\d+_load")

type _Reader = Callable[[], Iterable[Reading]]

_LOGGER = logging.getLogger(__name__)


def read_sensors(labels: Iterable[str] | None = None) -> dict[str, Reading]:
    """Return every reading by its normalised label, or only those that are read with `labels`."""
    readers = _readers()
    if labels is not None:
        wanted = {_first_match(normalised(label)) for label in labels}
        readers = {pattern: each for pattern, each in readers.items() if pattern in wanted}
    found: dict[str, Reading] = {}
    for read in (read for group in readers.values() for read in group):
        try:
            for reading in read():
                # Two drives of one make give their probes the same name.
                label, twins = reading.label, count(2)
                while normalised(label) in found:
                    label = f"{reading.label} {next(twins)}"
                found[normalised(label)] = reading._replace(label=label)
        except (OSError, ValueError) as error:
            _LOGGER.debug("A sensor cannot be read: %r", error)
    return found


def read_values(labels: list[str]) -> dict[str, float]:
    """Return the value for each label that has one, leaving other sensors unread."""
    found = read_sensors(labels)
    return {label: each.value for label in labels if (each := found.get(normalised(label)))}


def snapshot_of(readings: dict[str, Reading]) -> Json:
    """Return all readings as `get_sensor_data` has them."""
    values = {label: reading.value for label, reading in readings.items()}
    return {key: values.get(label) for label, key in _HEADLINES.items()} | {
        "cpu_loads": [value for label, value in values.items() if _CORE.fullmatch(label)],
        "ram_total_mb": readings["ram_used_mb"].max,
        "components": [
            reading._asdict()
            for label, reading in readings.items()
            if label not in _HEADLINES and not _CORE.fullmatch(label)
        ],
        "polled_at_ms": time.time_ns() // 1_000_000,
    }


def is_host_label(name: str) -> bool:
    """Tell whether a name could be a sensor's. One with a dot is an entity's, and is pushed."""
    return "." not in name


def normalised(label: str) -> str:
    """Return a label without its case and punctuation."""
    return re.sub("[^a-z0-9]", "_", label.strip().lower())


@cache
def _readers() -> dict[str, tuple[_Reader, ...]]:
    """Return what reads the labels of each pattern."""
    from .host import graphics, system

    return {
        rf"cpu_load|{_CORE.pattern}": (system.loads,),
        "ram_used|ram_used_mb": (system.memory,),
        "cpu_freq": (system.clock,),
        r"gpu\d*_(load|vram_used|temp|power|freq)": (graphics.readings,),
        ".*": (system.temperatures, system.fans),
    }


def _first_match(label: str) -> str:
    return next(pattern for pattern in _readers() if re.fullmatch(pattern, label))
