"""How a playlist moves on."""

import random
from collections.abc import Container

from msgspec.structs import replace

from . import showing
from .library import Playlist
from .scenes import Layer
from .state import Playing, State


def _next_position(playlist: Playlist, effects: Container[str], at: int | None, step: int) -> int:
    """Pass over effects that are no longer installed, unless there are no others."""
    entries = playlist.entries
    first, direction = 0 if at is None else at + step, -1 if step < 0 else 1
    order = [(first + n * direction) % len(entries) for n in range(len(entries))]
    order = [
        n for n in order if isinstance(each := entries[n], str) or each.effect_id in effects
    ] or order
    return random.choice([n for n in order if n != at] or order) if playlist.shuffle else order[0]


def play(
    state: State,
    playlist: Playlist,
    effects: Container[str],
    turn: Playing | None = None,
    step: int = 1,
) -> State:
    """Show the entry `step` places after this turn's, or the first. No named scene is edited."""
    position = _next_position(playlist, effects, turn.position if turn else None, step)
    entry = playlist.entries[position]
    # What a person switched off stays off, unless the playlist opens with a scene that says not.
    by_hand = _off(state) - (turn.switched_off if turn else frozenset())
    level = state.brightness
    is_dimmed_by_hand = turn is not None and turn.brightness != level
    if isinstance(entry, str):
        state = showing.activate(state, state.scenes[entry])
        state = replace(state, brightness=level) if is_dimmed_by_hand else state
        by_hand = by_hand if turn else by_hand - state.active_scene.lights.keys()
        state = state.with_devices(
            *(showing.with_light(state.devices[key], on=False) for key in by_hand)
        )
    else:
        state = showing.set_primary(showing.leave_named_scene(state), Layer(entry))
    left = None if is_dimmed_by_hand else state.brightness
    return replace(state, playing=Playing(playlist.id, position, _off(state) - by_hand, left))


def _off(state: State) -> frozenset[str]:
    return frozenset(key for key, device in state.devices.items() if not device.light.on)
