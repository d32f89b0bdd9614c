"""NVIDIA's graphics processors, through its library if that is installed, or else its program."""

import shutil
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from .gpu import Gpu
from .reading import MEGABYTE

_QUERY = "utilization.gpu,memory.used,memory.total,temperature.gpu,power.draw,clocks.gr"
_PROGRAM_EVERY_S = 2.0
_PROGRAM_LIMIT_S = 3.0


def gpus() -> list[Gpu]:
    """Return each card."""
    if (nvml := _library()) is None:
        return _ask_program(time.monotonic() // _PROGRAM_EVERY_S)
    try:
        cards = map(nvml.nvmlDeviceGetHandleByIndex, range(nvml.nvmlDeviceGetCount()))
        return [_read(nvml, card) for card in cards]
    except nvml.NVMLError:
        return []


@cache
def _library() -> Any:
    with suppress(ImportError):
        import pynvml

        with suppress(pynvml.NVMLError):
            pynvml.nvmlInit()
            return pynvml
    return None


def _read(nvml: Any, card: object) -> Gpu:
    def told(ask: Callable[[], float]) -> float | None:
        try:
            return ask()
        except nvml.NVMLError:
            return None

    return Gpu(
        told(lambda: nvml.nvmlDeviceGetUtilizationRates(card).gpu),
        told(lambda: nvml.nvmlDeviceGetMemoryInfo(card).used / MEGABYTE),
        told(lambda: nvml.nvmlDeviceGetMemoryInfo(card).total / MEGABYTE),
        told(lambda: nvml.nvmlDeviceGetTemperature(card, nvml.NVML_TEMPERATURE_GPU)),
        told(lambda: nvml.nvmlDeviceGetPowerUsage(card) / 1000),
        told(lambda: nvml.nvmlDeviceGetClockInfo(card, nvml.NVML_CLOCK_GRAPHICS)),
    )


@lru_cache(maxsize=1)
def _ask_program(_period: float) -> list[Gpu]:
    if (program := shutil.which("nvidia-smi")) is None:
        return []
    command = [program, f"--query-gpu={_QUERY}", "--format=csv,noheader,nounits"]
    try:
        table = subprocess.check_output(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            text=True,
            timeout=_PROGRAM_LIMIT_S,
        )
    except (OSError, subprocess.SubprocessError):
        return []
    rows = [line.split(",") for line in table.splitlines()]
    return [Gpu(*map(_number, row)) for row in rows if len(row) == len(Gpu._fields)]


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:  # Such as [N/A].
        return None
