"""Commands for playlists, which rotate looks by time or by beats."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from ..engine import Engine
from ..model import playing, schema, showing
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.library import MAX_ENTRIES, Playlist
from ..model.scenes import EffectSource, without
from ..model.schema import optional, required
from ..model.selectors import by_name, reference, select
from ..model.state import Playing, State
from .arguments import BY_NAME, CONTROLS, LOOK_HELP, read_look
from .documents import hidden_devices
from .library import change_library
from .table import command

MAX_PLAYLISTS = 256

_PLAYLIST = {required("playlist", f"The playlist, {BY_NAME}"): schema.TEXT}
_SECONDS_HELP = "How long each shows; with beats, how long to wait in silence"
_SECONDS, _FADE, _MOST_BEATS = schema.number(1, 7 * 86400), schema.number(0, 600), 4096
_ENTRY = {
    optional("effect", LOOK_HELP): schema.TEXT,
    **CONTROLS,
    optional("scene", f"A scene in place of an effect, {BY_NAME}"): schema.TEXT,
}


def _document(state: State, playlist: Playlist) -> Json:
    entries = [
        {"scene": reference(state.scenes[entry])} if isinstance(entry, str) else to_builtins(entry)
        for entry in playlist.entries
    ]
    turn = _turn_of(state, playlist)
    document = dict(to_builtins(playlist), entries=entries, playing=turn is not None)
    return document | ({"position": turn.position} if turn else {})


def _turn_of(state: State, playlist: Playlist) -> Playing | None:
    return state.playing if state.playing and state.playing.playlist_id == playlist.id else None


def _namesake(state: State, name: str) -> Playlist | None:
    playlists = state.library.playlists.values()
    return next((each for each in playlists if each.name.casefold() == name.casefold()), None)


@command("List playlists", role="read")
async def list_playlists(engine: Engine) -> Json:
    """List the playlists with their entries."""
    playlists = sorted(engine.state.library.playlists.values(), key=by_name)
    return {"playlists": [_document(engine.state, each) for each in playlists]}


def _read_entry(engine: Engine, entry: Json, parameter: str) -> EffectSource | str:
    if entry.keys() == {"scene"}:
        return select(engine.state.named_scenes, entry["scene"], f"{parameter}.scene").id
    if "effect" not in entry or "scene" in entry:
        raise BadArgumentError(parameter, "give either a scene, or an effect and its controls")
    return read_look(engine, entry["effect"], entry.get("controls"), f"{parameter}.")


@command(
    "Save playlist",
    {
        required("name", "The playlist's name"): schema.NAME,
        required("entries", "The looks, in turn"): schema.list_of(_ENTRY, MAX_ENTRIES, fewest=1),
        optional("seconds", _SECONDS_HELP, 60): _SECONDS,
        optional("beats", "Move on after so many beats of the music"): schema.integer(
            1, _MOST_BEATS
        ),
        optional("shuffle", "Take them in random order", False): schema.BOOLEAN,
        optional("transition_s", "Seconds to crossfade for; 2, or with beats 0.2"): _FADE,
        optional("overwrite", "Replace a playlist of this name", False): schema.BOOLEAN,
    },
    destructive=True,
)
async def save_playlist(
    engine: Engine, name: str, entries: list[Json], overwrite: bool, **timing: Any
) -> Json:
    """Store a list of effects, presets or scenes that take turns."""
    timing.setdefault("transition_s", min(0.2 if "beats" in timing else 2, timing["seconds"] / 2))
    async with engine.edit(set_up=True) as draft:
        looks = [_read_entry(engine, each, f"entries.{n}") for n, each in enumerate(entries)]
        playlist, stored = Playlist(name, tuple(looks), **timing), draft.state.library.playlists
        if old := _namesake(draft.state, name):
            if not overwrite:
                raise ConflictError(
                    f"a playlist named {old.name!r} exists; rename, or set overwrite"
                )
            playlist = replace(playlist, id=old.id)
        elif len(stored) >= MAX_PLAYLISTS:
            raise ConflictError(f"there are already {MAX_PLAYLISTS} playlists; delete one first")
        change_library(draft, playlists=stored | {playlist.id: playlist})
    return {"playlist": _document(draft.state, playlist)}


@command(
    "Update playlist",
    {
        **_PLAYLIST,
        optional("name", "Its new name"): schema.NAME,
        optional("keep", "The entries that stay, by place from 0, in their new order"): (
            schema.list_of(schema.integer(0), MAX_ENTRIES)
        ),
        optional("add", "Looks to put at the end", list): schema.list_of(_ENTRY, MAX_ENTRIES),
        optional("seconds", _SECONDS_HELP): _SECONDS,
        optional("beats", "Move on after so many beats of the music; 0 goes by time"): (
            schema.integer(0, _MOST_BEATS)
        ),
        optional("shuffle", "Take them in random order"): schema.BOOLEAN,
        optional("transition_s", "Seconds to crossfade for"): _FADE,
    },
    destructive=True,
    idempotent=False,
)
async def update_playlist(
    engine: Engine, playlist: str, add: list[Json], keep: list[int] | None = None, **changes: Any
) -> Json:
    """Rename, reorder, extend or retime a playlist. What is not named stays, and it plays on."""
    async with engine.edit(set_up=True) as draft:
        old = select(draft.state.library.playlists.values(), playlist, "playlist")
        keep = list(range(len(old.entries))) if keep is None else keep
        if max(keep, default=0) >= len(old.entries):
            raise BadArgumentError("keep", f"it has {len(old.entries)} entries, counted from 0")
        entries = [old.entries[place] for place in keep]
        entries += [_read_entry(engine, each, f"add.{n}") for n, each in enumerate(add)]
        if not 1 <= len(entries) <= MAX_ENTRIES:
            raise ConflictError(f"a playlist has from 1 to {MAX_ENTRIES} entries")
        new = replace(old, entries=tuple(entries), **changes)
        new = replace(new, beats=new.beats or None)
        if (other := _namesake(draft.state, new.name)) and other.id != new.id:
            raise ConflictError(f"a playlist named {other.name!r} exists; choose another name")
        change_library(draft, playlists=draft.state.library.playlists | {new.id: new})
        if (turn := _turn_of(draft.state, new)) and turn.position in keep:
            if (position := keep.index(turn.position)) != turn.position:
                draft.state = replace(draft.state, playing=replace(turn, position=position))
        elif turn:  # The look that was showing has gone, and the one in its place takes over.
            draft.state = playing.play(draft.state, new, engine.catalog.listings, turn, 0)
            draft.fade_s = new.transition_s
    return {"playlist": _document(draft.state, new)}


@command("Delete playlist", _PLAYLIST, destructive=True, idempotent=False)
async def delete_playlist(engine: Engine, playlist: str) -> Json:
    """Delete a playlist. If it is playing, its present look stays."""
    async with engine.edit(set_up=True) as draft:
        state = draft.state
        chosen = select(state.library.playlists.values(), playlist, "playlist")
        if _turn_of(state, chosen):
            draft.state = replace(state, playing=None)
        change_library(draft, playlists=without(state.library.playlists, chosen.id))
    return {"deleted": True, "playlist": reference(chosen)}


@command("Start playlist", _PLAYLIST, role="control", destructive=True, idempotent=False)
async def start_playlist(engine: Engine, playlist: str) -> Json:
    """Play a playlist on all lights and resume output, until another look or scene is chosen."""
    async with engine.edit() as draft:
        chosen = select(draft.state.library.playlists.values(), playlist, "playlist")
        state = playing.play(showing.resume(draft.state), chosen, engine.catalog.listings)
        if state.active_scene.is_default:  # A scene has brought its own.
            state = showing.drop_own_looks(state, state.active_scene.primary)
        draft.state, draft.fade_s = state, chosen.transition_s
    return {"playlist": _document(draft.state, chosen), **hidden_devices(engine)}


@command("Skip in playlist", role="control", idempotent=False)
async def next_in_playlist(engine: Engine) -> Json:
    """Go on to the playing playlist's next look now."""
    return await skip_in_playlist(engine, 1)


async def skip_in_playlist(engine: Engine, step: int) -> Json:
    """Move the playing playlist forwards or backwards."""
    async with engine.edit() as draft:
        if (turn := draft.state.playing) is None:
            raise ConflictError("no playlist is playing")
        chosen = draft.state.library.playlists[turn.playlist_id]
        draft.state = playing.play(draft.state, chosen, engine.catalog.listings, turn, step)
        draft.fade_s = chosen.transition_s
    return {"playlist": _document(draft.state, chosen), **hidden_devices(engine)}


@command("Stop playlist", role="control")
async def stop_playlist(engine: Engine) -> Json:
    """Stay on the look that is showing."""
    async with engine.edit() as draft:
        was_playing = draft.state.playing is not None
        draft.state = replace(draft.state, playing=None)
    return {"stopped": was_playing}
