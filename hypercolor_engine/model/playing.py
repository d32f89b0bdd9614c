"""How a playlist moves on."""

import random

from msgspec.structs import replace

from . import showing
from .library import Playlist
from .scenes import Layer
from .state import Playing, State


def play(state: State, playlist: Playlist, position: int | None = None, step: int = 1) -> State:
    """Show the entry `step` places after `position`, or the first. No named scene is written to."""
    count = len(playlist.entries)
    if playlist.shuffle:
        position = random.choice([n for n in range(count) if n != position] or [0])
    else:
        position = 0 if position is None else (position + step) % count
    if isinstance(entry := playlist.entries[position], str):
        state = showing.activate(state, state.scenes[entry])
    else:
        state = showing.set_primary(showing.leave_named_scene(state), Layer(entry))
    return replace(state, playing=Playing(playlist.id, position))
