"""What the showing faces tell about: entities that are pushed, host sensors and pictures."""

import asyncio
import io
import logging
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from ..model.errors import ConflictError
from ..model.media import Asset
from ..model.subjects import ASSET, Subject, asset_name
from ..store.assets import AssetFiles, MediaError
from .sensors import is_host_label, normalised, read_sensors

if TYPE_CHECKING:
    from PIL.Image import Image

UPDATE_S = 1.0
MAX_ENTITIES = 256
PHOTO_EDGE = 1600
_UNITS = {"celsius": "°C", "percent": "%", "megabytes": "MB", "watts": "W", "mhz": "MHz"}
_NAMES = {
    "cpu_load": "CPU load",
    "cpu_temp": "CPU temp",
    "cpu_freq": "CPU clock",
    "gpu_load": "GPU load",
    "gpu_temp": "GPU temp",
    "gpu_power": "GPU power",
    "gpu_vram_used": "GPU memory",
    "ram_used": "Memory",
    "ram_used_mb": "Memory",
}

_LOGGER = logging.getLogger(__name__)


def is_entity(name: str) -> bool:
    """Tell whether a subject is one that Home Assistant would push."""
    return not is_host_label(name) and not name.startswith(ASSET)


def encoded(image: "Image") -> bytes:
    """Return an RGB or RGBA picture as a subject holds it."""
    file = io.BytesIO()
    image.save(file, "PNG" if image.mode == "RGBA" else "JPEG", quality=92, compress_level=1)
    return file.getvalue()


class Subjects:
    """`known` is replaced whole, so any thread may read it. `on_update` tells when."""

    def __init__(
        self,
        files: AssetFiles,
        numbers: Callable[[], Mapping[str, float]],
        on_update: Callable[[], None],
    ) -> None:
        self._files, self._numbers, self._on_update = files, numbers, on_update
        self._entities: dict[str, Subject] = {}
        self._measured: dict[str, Subject] = {}
        self._wanted: tuple[set[str], dict[str, Asset]] = (set(), {})
        self._task: asyncio.Task[None] | None = None
        self._first_read = asyncio.Event()
        self._first_read.set()
        self.known: Mapping[str, Subject] = {}

    def push(self, entities: Mapping[str, Subject | None]) -> None:
        """Set entities. None forgets one."""
        kept = {key: each for key, each in {**self._entities, **entities}.items() if each}
        if len(kept) > MAX_ENTITIES:
            raise ConflictError(f"at most {MAX_ENTITIES} entities are kept; set some to null")
        self._entities = kept
        self.refresh()

    def follow(self, names: set[str], assets: Mapping[str, Asset]) -> None:
        """Keep these subjects up to date, and read no others."""
        wanted = (names, _assets_among(names, assets))
        if wanted != self._wanted:
            self._wanted = wanted
            if self._task:
                self._task.cancel()
            self._first_read.set()
            self._first_read = asyncio.Event()
            self._task = asyncio.create_task(self._update(*wanted, self._first_read))

    async def settled(self) -> None:
        """Wait until what is followed has been read once."""
        await self._first_read.wait()

    async def read(self, names: set[str], assets: Mapping[str, Asset]) -> dict[str, Subject]:
        """Return what can be known now of subjects that need not be followed."""
        unread = names - self.known.keys()
        found = await asyncio.to_thread(self._photos, _assets_among(unread, assets))
        return found | await asyncio.to_thread(_host_sensors, unread) | dict(self.known)

    def refresh(self) -> None:
        numbers = self._numbers()
        pushed = {
            name: Subject(_rounded(numbers[name]), value=numbers[name])
            for name in self._wanted[0] & numbers.keys()
        }
        if (known := pushed | self._measured | self._entities) != self.known:
            self.known = known
            self._on_update()

    async def _update(self, names: set[str], assets: dict[str, Asset], read: asyncio.Event) -> None:
        # A picture never changes under its ID, so one that is showing is not read again.
        photos = {
            name: old
            for name, asset in assets.items()
            if (old := self._measured.get(name)) and old.state == asset.id
        }
        if unread := {name: asset for name, asset in assets.items() if name not in photos}:
            photos |= await asyncio.to_thread(self._photos, unread)
        labels = {name for name in names if is_host_label(name) and not name.startswith(ASSET)}
        while True:
            sensors = await asyncio.to_thread(_host_sensors, labels) if labels else {}
            self._measured = photos | sensors
            self.refresh()
            read.set()
            if not labels:
                return
            await asyncio.sleep(UPDATE_S)

    def _photos(self, assets: dict[str, Asset]) -> dict[str, Subject]:
        photos = {}
        for name, asset in assets.items():
            try:
                picture = encoded(self._files.picture(asset, PHOTO_EDGE))
                photos[name] = Subject(asset.id, asset.name, picture=picture)
            except MediaError as error:
                _LOGGER.warning("The picture %s cannot be shown: %s", asset.name, error)
        return photos


def _assets_among(names: set[str], assets: Mapping[str, Asset]) -> dict[str, Asset]:
    if not any(name.startswith(ASSET) for name in names):
        return {}
    # A face's file can only name its default picture, and a command gives the ID.
    by_name = {asset_name(key): each for each in assets.values() for key in (each.name, each.id)}
    return {name: by_name[name] for name in names & by_name.keys()}


def _host_sensors(names: set[str]) -> dict[str, Subject]:
    labels = [name for name in names if is_host_label(name) and not name.startswith(ASSET)]
    found, subjects = read_sensors(labels) if labels else {}, {}
    for label in labels:
        if reading := found.get(key := normalised(label)):
            # Decimals that change every second would only be noise, and more to draw.
            value, unit = round(reading.value), _UNITS.get(reading.unit, reading.unit)
            name, high = _NAMES.get(key, reading.label), reading.critical or reading.max
            subjects[label] = Subject(str(value), name, unit, value, reading.min, high)
    return subjects


def _rounded(number: float) -> str:
    return f"{round(number, 1):.10g}"
