"""Hypercolor's own set-up as one file: the store's format, with no secrets and nothing passing."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from .. import __version__
from ..model.addresses import origin
from ..model.errors import Json
from ..model.scenes import DeviceLight, Scene
from ..model.state import State
from ..store.state_file import FORMAT_VERSION
from .bundle import Bundle, UnreadableError, stable_id
from .documents import typed, unreadable

# Named one by one, so that a new part of the state is not exported before anyone has looked at it.
_EXPORTED = (
    *("devices", "scenes", "library", "layouts", "layout_id", "default_faces"),
    *("audio", "audio_delay_s", "receiver", "screen", "input", "limits_flashes"),
    *("assets", "floor_plan", "media_limits"),
)
_URL = re.compile(r"(\w{1,16})://\S+")
_ID = re.compile(r"[a-z0-9_-]{1,64}")
OWN = "hypercolor"
_SHOWING_SCENE = "Exported look"


def exported(state: State) -> Json:
    """Return the document to save, with its parts already encoded."""
    devices = (
        replace(device, secrets={}, found_state=None, light=DeviceLight())
        for device in state.devices.values()
    )
    state = state.with_devices(*devices)
    # A stream's key may be anywhere in its address.
    state = replace(state, assets={key: replace(a, url="") for key, a in state.assets.items()})
    if state.audio and state.audio.kind == "url":
        state = replace(state, audio=replace(state.audio, source=""))
    # Scene by scene, because no frame is drawn during one call of the encoder.
    scenes = {key: _encoded(scene) for key, scene in state.scenes.items()}
    setup = {key: scenes if key == "scenes" else _encoded(getattr(state, key)) for key in _EXPORTED}
    return {"hypercolor": __version__, "version": FORMAT_VERSION, "setup": setup}


def _encoded(part: object) -> msgspec.Raw:
    text = msgspec.json.encode(part)
    if _may_have_url(text):
        text = msgspec.json.encode(_without_credentials(msgspec.to_builtins(part)))
    return msgspec.Raw(text)


def _may_have_url(text: bytes) -> bool:
    return b"://" in text or b"web_viewport" in text


def _without_credentials(value: Any) -> Any:
    """Return a JSON value whose URLs keep only their hosts. All the rest may hold a key."""
    if not _may_have_url(msgspec.json.encode(value)):  # Far quicker than going through it.
        return value
    match value:
        case str():
            return _URL.sub(_host_only, value)
        case {"type": "web_viewport", "url": str(url)}:  # It may have spaces.
            return {**value, "url": origin(url)}
        case dict():
            return dict(map(_without_credentials, value.items()))
        case list() | tuple():
            return [_without_credentials(item) for item in value]
    return value


def _host_only(url: re.Match[str]) -> str:
    try:
        return origin(url[0], [url[1].lower()])
    except ValueError:
        return f"{url[1]}://…"


class _Envelope(msgspec.Struct):
    version: int
    setup: dict[str, Any]


def read(document: Json) -> Bundle:
    """Read an export. The command checks its values against the drivers and the catalog."""
    envelope = typed(document, _Envelope)
    if envelope.version > FORMAT_VERSION:
        raise UnreadableError("it comes from a newer Hypercolor; update this one to import it")
    parts = {key: value for key, value in envelope.setup.items() if key in _EXPORTED}
    try:
        # The store's own decoder refuses what could not be stored, such as NaN.
        state = msgspec.json.decode(msgspec.json.encode(parts), type=State)
    except (msgspec.DecodeError, UnicodeError, RecursionError, OverflowError) as error:
        raise unreadable(error) from None
    library = state.library
    for things in (state.devices, state.scenes, library.presets, library.playlists, state.assets):
        if any(key != each.id or not _ID.fullmatch(key) for key, each in things.items()):
            raise UnreadableError(
                "a device, scene, preset, playlist or asset is not under its own ID"
            )
    devices = (replace(each, secrets={}) for each in state.devices.values())
    bundle = Bundle(OWN, "Hypercolor set-up", state=state.with_devices(*devices))
    default = state.active_scene
    if any([zone.role for zone in s.zones].count("primary") != 1 for s in state.scenes.values()):
        raise UnreadableError("a scene does not have exactly one primary zone")
    if any(zone.layers or zone.members for zone in default.zones):
        look = replace(default, name=_SHOWING_SCENE, id=look_id(default))
        bundle.state = replace(bundle.state, scenes=state.scenes | {look.id: look})
        bundle.remarks[look.id] = "This was the Default scene."
    return bundle


def look_id(default: Scene) -> str:
    """Return the ID that an exported Default scene gets as a named one."""
    return stable_id("default", default.primary.id)
