"""Load, memory and temperatures of the host, read only when someone asks."""

import re
import time
from dataclasses import asdict, dataclass

from ..model.errors import Json

_LOAD_WINDOW_S = 0.1
_MEGABYTE = 1024 * 1024
_CPU_CHIPS = ("coretemp", "k10temp", "zenpower", "cpu_thermal", "cpu-thermal", "soc_thermal")
_GPU_CHIPS = ("amdgpu", "nouveau", "radeon", "gpu_thermal", "gpu-thermal")


@dataclass(frozen=True)
class Reading:
    """One sensor's value."""

    label: str
    value: float
    unit: str
    min: float | None = None
    max: float | None = None
    critical: float | None = None


def read_snapshot() -> Json:
    """Measure the host. This blocks while the CPU load is sampled."""
    import psutil

    loads = psutil.cpu_percent(_LOAD_WINDOW_S, percpu=True)
    memory = psutil.virtual_memory()
    chips = psutil.sensors_temperatures() if hasattr(psutil, "sensors_temperatures") else {}

    def hottest(names: tuple[str, ...]) -> float | None:
        return max((probe.current for name in names for probe in chips.get(name, ())), default=None)

    components = [
        Reading(f"{chip} {p.label or index}", p.current, "celsius", None, p.high, p.critical)
        for chip, probes in chips.items()
        for index, p in enumerate(probes)
    ]
    return {
        "cpu_load_percent": round(sum(loads) / len(loads), 1),
        "cpu_loads": loads,
        "cpu_temp_celsius": hottest(_CPU_CHIPS),
        "gpu_temp_celsius": hottest(_GPU_CHIPS),
        "gpu_load_percent": None,
        "gpu_vram_used_mb": None,
        "ram_used_percent": memory.percent,
        "ram_used_mb": round((memory.total - memory.available) / _MEGABYTE, 1),
        "ram_total_mb": round(memory.total / _MEGABYTE, 1),
        "components": [asdict(reading) for reading in components],
        "polled_at_ms": time.time_ns() // 1_000_000,
    }


def find_reading(snapshot: Json, label: str) -> Json | None:
    """Return the first reading with this label, ignoring case and punctuation."""
    readings = [
        Reading("cpu_load", snapshot["cpu_load_percent"], "percent", 0, 100),
        *(
            Reading(f"cpu_core_{core}_load", load, "percent", 0, 100)
            for core, load in enumerate(snapshot["cpu_loads"])
        ),
        Reading("ram_used", snapshot["ram_used_percent"], "percent", 0, 100),
        Reading("ram_used_mb", snapshot["ram_used_mb"], "megabytes", 0, snapshot["ram_total_mb"]),
        Reading("cpu_temp", snapshot["cpu_temp_celsius"], "celsius"),
        Reading("gpu_temp", snapshot["gpu_temp_celsius"], "celsius"),
    ]
    for reading in [*map(asdict, readings), *snapshot["components"]]:
        if reading["value"] is not None and _normalised(reading["label"]) == _normalised(label):
            return dict(reading)
    return None


def is_host_label(name: str) -> bool:
    """Tell whether a name could be a sensor's. One with a dot is an entity's, and is pushed."""
    return "." not in name


def _normalised(label: str) -> str:
    return re.sub("[^a-z0-9]", "_", label.strip().lower())
