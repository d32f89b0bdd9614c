"""The parts of an export that are neither devices, nor scenes, nor in the library by name."""

from msgspec.structs import replace

from ...model.errors import Json
from ...model.media import MediaLimits
from ...model.schema import tidy_name
from ...model.state import State
from .looks import Relinker
from .report import KEPT, Report

# A file must not open a microphone, a screen or a port. Only a person may.
_FOR_A_PERSON = {
    "audio": "Audio source",
    "receiver": "DDP receiver",
    "screen": "Screen capture",
    "input": "Key presses",
}


def with_settings(
    state: State, incoming: State, relinker: Relinker, choices: Json, report: Report
) -> State:
    """Take over the favourites, the displays' faces and the audio delay, and name the rest."""
    renamed, marked = relinker.effects | relinker.presets, state.library.favorites
    wanted = dict.fromkeys(renamed.get(key, key) for key in incoming.library.favorites)
    if new := [key for key in wanted if key not in marked]:
        state = replace(state, library=replace(state.library, favorites=(*marked, *new)))
        report.add("setting", "Favourites", "add")
    for key, zone in incoming.default_faces.items():
        display, face = state.devices[key], relinker.zone(zone)
        if key not in state.default_faces and (
            display.released or display.driver == "virtual_display"
        ):
            state = replace(state, default_faces=state.default_faces | {key: face})
            report.add("face", display.name, "add")
        elif face != state.default_faces.get(key):
            report.add("face", display.name, "skip", "It would change what the display shows now.")
    if incoming.audio_delay_s not in (0, state.audio_delay_s):
        if state.audio_delay_s and not choices.get("overwrite"):
            report.add("setting", "Audio delay", "keep", KEPT)
        else:
            report.add("setting", "Audio delay", "replace" if state.audio_delay_s else "add")
            state = replace(state, audio_delay_s=incoming.audio_delay_s)
    _name_the_rest(state, incoming, report)
    return state


def _name_the_rest(state: State, incoming: State, report: Report) -> None:
    for key, name in _FOR_A_PERSON.items():
        if (choice := getattr(incoming, key)) and not getattr(state, key):
            was = f" It was {tidy_name(choice.name)}." if key == "audio" else ""
            report.add("setting", name, "skip", f"A file never switches it on; set it again.{was}")
    if state.limits_flashes and not incoming.limits_flashes:
        report.add("setting", "Flash limit", "skip", "A file never switches it off.")
    if incoming.media_limits not in (MediaLimits(), state.media_limits):
        report.add("setting", "Media limits", "skip", "They depend on the machine; set them again.")
    if incoming.floor_plan and not state.floor_plan:
        report.add("asset", "Floor plan", "skip", "This picture is missing. Add it again.")
