"""Documents that an agent can read without calling a tool."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ..engine import Engine
from ..model.errors import Json
from .audio import audio_resource
from .catalog import effect_summary
from .devices import get_devices
from .scenes import list_scenes
from .status import get_status


class Resource(NamedTuple):
    """One document, at hypercolor://<name>."""

    name: str
    description: str
    priority: float
    read: Callable[[Engine], Awaitable[Json]]

    @property
    def uri(self) -> str:
        return f"hypercolor://{self.name}"


async def _whole_catalog(engine: Engine) -> Json:
    return {"effects": [effect_summary(e) for e in engine.catalog], "total": len(engine.catalog)}


RESOURCES = {
    resource.name: resource
    for resource in (
        Resource("state", "What is showing, with power, brightness and inputs", 0.9, get_status),
        Resource("effects", "Every effect and display face", 0.8, _whole_catalog),
        Resource("devices", "The devices and their connections", 0.7, get_devices),
        Resource("scenes", "The named scenes", 0.6, list_scenes),
        Resource("audio", "The levels and beat of the chosen audio source", 0.4, audio_resource),
    )
}
