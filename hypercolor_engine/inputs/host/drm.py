"""The graphics processors that Linux describes in sysfs: AMD's, Intel's and the Raspberry Pi's."""

import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from .gpu import Gpu
from .reading import MEGABYTE, Counters, Loads
from .system import SOC_CHIPS, hottest

_DRM = Path("/sys/class/drm")
_INTEL_IDLE_MS = (
    "gt/gt0/rc6_residency_ms",
    "power/rc6_residency_ms",
    "device/tile0/gt0/gtidle/idle_residency_ms",
)
_INTEL_MHZ = ("gt_act_freq_mhz", "device/tile0/gt0/freq0/act_freq")
_HWMON = "device/hwmon/hwmon*"


def gpus() -> Iterator[Gpu]:
    """Yield each card that tells anything. One that sleeps is idle, and a read would wake it."""
    for card in _cards():
        if _driver(card) in ("amdgpu", "radeon", "nouveau", "i915", "xe", "v3d"):
            yield Gpu(load=0) if _sleeps(card) else _read(card)


def nvidia_sleeps() -> bool:
    """Tell whether every card of NVIDIA's own driver has been powered down, as in a laptop."""
    sleeping = [_sleeps(card) for card in _cards() if _driver(card) == "nvidia"]
    return bool(sleeping) and all(sleeping)


def _cards() -> list[Path]:
    return sorted(card for card in _DRM.glob("card*") if "-" not in card.name)


def _driver(card: Path) -> str:
    return (card / "device/driver").resolve().name


def _sleeps(card: Path) -> bool:
    return _text(card / "device/power/runtime_status") == "suspended"


def _read(card: Path) -> Gpu:
    if (load := _number(card, "device/gpu_busy_percent")) is None:
        load = max(_loads(card)().values(), default=None)
    if _driver(card) == "v3d":  # It shares its chip, and so its temperature, with the processor.
        return Gpu(load, temp=hottest(SOC_CHIPS))
    return Gpu(
        load,
        _number(card, "device/mem_info_vram_used", per=MEGABYTE),
        _number(card, "device/mem_info_vram_total", per=MEGABYTE),
        _number(card, f"{_HWMON}/temp1_input", f"{_HWMON}/temp2_input", per=1e3),
        _number(card, f"{_HWMON}/power1_average", f"{_HWMON}/power1_input", per=1e6),
        _number(card, f"{_HWMON}/freq1_input", per=1e6) or _number(card, *_INTEL_MHZ),
    )


@cache
def _loads(card: Path) -> Loads:
    return Loads(partial(_counters, card))


def _counters(card: Path) -> Counters:
    if (idle_ms := _number(card, *_INTEL_IDLE_MS)) is not None:
        now_ms = time.monotonic() * 1000
        return {"awake": (now_ms - idle_ms, now_ms)}
    # After a heading, the Pi lists each queue's name, time, jobs and busy time.
    rows = [line.split() for line in _text(card / "device/gpu_stats").splitlines()[1:]]
    return {row[0]: (int(row[3]), int(row[1])) for row in rows if len(row) == 4}


def _number(card: Path, *patterns: str, per: float = 1) -> float | None:
    for pattern in patterns:
        for path in card.glob(pattern) if "*" in pattern else [card / pattern]:
            with suppress(ValueError):
                return int(_text(path)) / per
    return None


def _text(path: Path) -> str:
    try:
        return path.read_text().strip()
    except OSError:
        return ""
