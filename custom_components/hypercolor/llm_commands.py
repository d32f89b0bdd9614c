"""Which commands a model is offered, and how each keeps to what the user exposed.

The engine's table gives each one's description and arguments. A command that is not named here
is not offered, since nothing would keep hidden lights out of it.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from .assistant import Assistant, Outcome, by_hub
from .client import Payload
from .exposure import ExposedLight
from .hub import Hub
from .spoken_names import CannotError, UnknownNameError, ambiguous, best_matches

# Takes the caller, the command's name, the light that was named and the other arguments.
type Runner = Callable[[Assistant, str, str, Payload], Awaitable[Payload]]

# The engine's ways to name lights, which `light` replaces, and what could lose or reveal something.
WITHHELD = frozenset({"device", "devices", "zone", "zones", "leds", "bind", "overwrite", "scope"})


@dataclass(frozen=True)
class Offer:
    """One that is not `for_lights` takes `light` only to choose among several engines."""

    run: Runner
    for_lights: bool = False
    needs_master: bool = False


def _described(assistant: Assistant, light: ExposedLight, document: Payload) -> Payload:
    is_hidden = assistant.is_hidden_look(light.hub, document["effect"] or "")
    area = {"area": light.area.name} if light.area else {}
    return {"name": light.name, **area, **document} | ({"effect": None} if is_hidden else {})


def _report(assistant: Assistant, outcome: Outcome) -> Payload:
    lights = [
        (_described(assistant, light, reply["light"]) if "light" in reply else {"name": light.name})
        | {key: reply[key] for key in ("previous", "value", "alert_id") if key in reply}
        for light, reply in outcome.replies.items()
    ]
    return {"lights": lights, "not_seen_on": assistant.unseen(outcome)}


async def _get_lights(assistant: Assistant, command: str, _: str, __: Payload) -> Payload:
    described = []
    for hub, lights in by_hub(assistant.exposure.lights).items():
        if not hub.connected:
            described += [{"name": light.name, "available": False} for light in lights]
            continue
        view = await assistant.call(hub, command)
        for light in lights:
            kind, key = next(iter(light.target.items()), ("all lights", None))
            entry = view[f"{kind}s"].get(key) if key else view["output"]
            if entry and entry["light"]:
                more = {"kind": kind, "available": entry.get("available", True)}
                described.append(_described(assistant, light, entry["light"]) | more)
    return {"lights": described}


async def _set_light(assistant: Assistant, _: str, said: str, arguments: Payload) -> Payload:
    return _report(assistant, await assistant.set_lights(assistant.exposure.find(said), arguments))


async def _step_control(assistant: Assistant, _: str, said: str, arguments: Payload) -> Payload:
    return _report(assistant, await assistant.step_control(said, arguments))


async def _next_effect(assistant: Assistant, _: str, said: str, arguments: Payload) -> Payload:
    return _report(assistant, await assistant.next_effect(said, arguments))


async def _show_alert(assistant: Assistant, command: str, said: str, arguments: Payload) -> Payload:
    outcome = Outcome()
    for hub, lights in by_hub(assistant.exposure.find(said)).items():
        targets: dict[str, list[str]] = {}
        for kind, key in (pair for light in lights for pair in light.target.items()):
            targets.setdefault(f"{kind}s", []).append(key)
        reply = await assistant.call(hub, command, arguments | targets)
        shown = {"alert_id": reply["alert"]["id"], "hidden_devices": reply["hidden_devices"]}
        outcome.replies |= dict.fromkeys(lights, shown)
    return _report(assistant, outcome)


async def _set_face(assistant: Assistant, command: str, said: str, arguments: Payload) -> Payload:
    light, *others = assistant.exposure.find(said)
    if others or "device" not in light.target:
        raise CannotError("Give the name of one display as `light`.")
    reply = await assistant.call(light.hub, command, light.target | arguments)
    return {"name": light.name, "face": reply.get("effect", {}).get("name")}


def _engine_with_master(assistant: Assistant, said: str) -> tuple[Hub, ExposedLight]:
    hub = assistant.exposure.find_engine(said)
    if (master := assistant.exposure.master(hub)) is None:
        raise CannotError("This changes all lights, and the light for all of them is not exposed.")
    return hub, master


def _passing(*keys: str, changes_all: bool = False) -> Offer:
    """Offer a command that names no light or scene, with these keys of its reply."""

    async def run(assistant: Assistant, command: str, said: str, arguments: Payload) -> Payload:
        if changes_all:
            hub, _ = _engine_with_master(assistant, said)
        else:
            hub = assistant.exposure.find_engine(said)
        reply = await assistant.call(hub, command, arguments)
        return {key: reply[key] for key in keys}

    return Offer(run, needs_master=changes_all)


async def _playlists(assistant: Assistant, hub: Hub) -> list[Payload]:
    """A playlist with a hidden scene in it is hidden too."""
    return [
        playlist
        for playlist in (await assistant.call(hub, "list_playlists"))["playlists"]
        if all(
            "scene" not in entry or assistant.exposure.shows_scene(hub, entry["scene"]["id"])
            for entry in playlist["entries"]
        )
    ]


async def _list_playlists(assistant: Assistant, _: str, said: str, __: Payload) -> Payload:
    return {"playlists": await _playlists(assistant, assistant.exposure.find_engine(said))}


async def _start_playlist(
    assistant: Assistant, command: str, said: str, arguments: Payload
) -> Payload:
    hub, master = _engine_with_master(assistant, said)
    playlists, wanted = await _playlists(assistant, hub), str(arguments.get("playlist", ""))
    found = [each for each in playlists if each["id"] == wanted] or best_matches(
        wanted, playlists, lambda each: [each["name"]]
    )
    if not found:
        names = [each["name"] for each in playlists]
        raise UnknownNameError(f"Give one of these as `playlist`: {names}")
    if len(found) > 1:
        raise ambiguous(each["name"] for each in found)
    reply = await assistant.call(hub, command, {"playlist": found[0]["id"]})
    return {"playing": found[0]["name"], "not_seen_on": assistant.unseen(Outcome({master: reply}))}


OFFERS = {
    "get_lights": Offer(_get_lights),
    "set_light": Offer(_set_light, for_lights=True),
    "step_control": Offer(_step_control, for_lights=True),
    "next_effect": Offer(_next_effect, for_lights=True),
    "show_alert": Offer(_show_alert, for_lights=True),
    "clear_alert": _passing("cleared", changes_all=True),
    "set_display_face": Offer(_set_face, for_lights=True),
    "list_effects": _passing("effects", "total", "has_more"),
    "list_presets": _passing("presets"),
    "list_palettes": _passing("palettes"),
    "list_playlists": Offer(_list_playlists, needs_master=True),
    "start_playlist": Offer(_start_playlist, needs_master=True),
    "stop_playlist": _passing("stopped", changes_all=True),
    "save_scene": _passing("name"),
}
