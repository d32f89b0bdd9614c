"""The command with which a user interface learns that what it has read is out of date."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from ..engine import Engine
from ..model import schema
from ..model.errors import Json
from ..model.scenes import DeviceLight
from ..model.schema import optional
from .table import command

LONGEST_WAIT_S = 20.0


def _scenes(engine: Engine) -> object:
    state = engine.state
    described_by = (state.assets, state.library.palettes, engine.catalog)
    return state.named_scenes, state.active_scene_id, described_by


def _set_up(engine: Engine) -> object:
    state, light = engine.state, DeviceLight()
    devices = [replace(device, light=light) for device in state.devices.values()]
    return devices, state.layouts, state.layout_id


def _members(engine: Engine) -> object:
    scene = engine.state.active_scene
    return scene.unassigned, [(zone.id, zone.members) for zone in scene.zones], _set_up(engine)


_TOPICS: dict[str, Callable[[Engine], object]] = {
    "state": lambda engine: engine.state,
    "library": lambda engine: (engine.catalog, engine.state.library),
    "looks": lambda engine: (engine.catalog.listings, engine.presets),
    "scenes": _scenes,
    "set_up": _set_up,
    "members": _members,
    "floor_plan": lambda engine: engine.state.floor_plan,
}
_seen: WeakKeyDictionary[Engine, dict[str, tuple[object, str]]] = WeakKeyDictionary()


def revisions_of(engine: Engine) -> dict[str, str]:
    """Name the present value of each topic."""
    seen = _seen.setdefault(engine, {})
    for topic, read in _TOPICS.items():
        (old, revision), new = seen.get(topic, (None, "")), read(engine)
        is_same = revision and (old is new or old == new)
        seen[topic] = new, revision if is_same else secrets.token_hex(6)
    return {topic: revision for topic, (_, revision) in seen.items()}


async def wait_until(engine: Engine, has_happened: Callable[[], bool], longest_s: float) -> None:
    """Wait for a change to the engine after which something is so, but not for ever."""
    changed = asyncio.Event()
    engine.watchers.add(changed.set)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(longest_s):
                while not has_happened():
                    await changed.wait()
                    changed.clear()
    finally:
        engine.watchers.discard(changed.set)


@command(
    "Wait for changes",
    {optional("known", "The `revisions` of the last reply"): schema.FREE_OBJECT},
    role="read",
    mcp=None,
)
async def wait_for_changes(engine: Engine, known: Json | None = None) -> Json:
    """Return a revision for each topic, once one differs, or after 20 s.

    `state` is all that is stored, and `floor_plan` that part of it. `looks` is the effects and
    presets, and `library` those with the palettes, favourites and playlists. `scenes` is the named
    scenes and which is active, and `set_up` the layouts and the devices without their lights.
    `members` is those, and which LEDs each zone of the active scene has.
    """
    await wait_until(engine, lambda: revisions_of(engine) != known, LONGEST_WAIT_S)
    return {"revisions": revisions_of(engine)}
