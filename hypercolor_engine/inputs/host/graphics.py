"""Every graphics processor, whoever made it."""

from collections.abc import Iterator

from . import drm, nvidia
from .gpu import Gpu
from .reading import Reading
from .system import hottest

_SOC_GPU_CHIPS = ("gpu_thermal", "gpu-thermal")


def readings() -> Iterator[Reading]:
    """Yield those of the card with the most memory as `gpu`, and the others' as `gpu2` and on."""
    found = [*([Gpu(load=0)] if drm.nvidia_sleeps() else nvidia.gpus()), *drm.gpus()]
    found.sort(key=lambda gpu: -(gpu.vram_total or 0))
    for number, gpu in enumerate(found or [Gpu(temp=hottest(_SOC_GPU_CHIPS))], 1):
        yield from gpu.readings("gpu" if number == 1 else f"gpu{number}")
