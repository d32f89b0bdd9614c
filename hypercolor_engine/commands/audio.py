"""Commands for the audio source."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from ..engine import Engine
from ..inputs.audio.listener import NEEDS_DISCOVERY
from ..inputs.audio.sizes import FFT_SIZE
from ..inputs.audio.sources import KINDS, ffmpeg, portaudio, pulse, sendspin, snapcast, try_out
from ..inputs.audio.sources.blocks import AudioError
from ..inputs.audio.sources.group import CONNECT_S
from ..model import schema
from ..model.errors import BadArgumentError, Json, MissingArgumentError
from ..model.schema import optional, required
from ..model.selectors import select
from ..model.sound import SPECTRUM_BINS, Sound
from ..model.state import LONGEST_AUDIO_DELAY_S, AudioChoice, AudioKind
from .table import command

_DELAY = schema.number(0, LONGEST_AUDIO_DELAY_S)
# The first of each says where the sound comes from.
_ARGUMENTS = {
    "none": (),
    "device": ("name",),
    "pulse": ("name",),
    "sendspin": ("host", "port", "name"),
    "snapcast": ("host", "port", "name"),
    "url": ("url",),
    "file": ("path",),
}
_SERVERS = {"sendspin": ("Music Assistant", sendspin.PORT), "snapcast": ("Snapcast", snapcast.PORT)}


class _Input(NamedTuple):
    id: str
    name: str


@command("Get audio state", role="read", mcp="core")
async def get_audio_state(engine: Engine) -> Json:
    """Return the levels and the beat of the chosen audio source. With none chosen, they are 0.

    Levels of 0 mean silence only if `problem` is null. The tempo needs a few seconds of
    listening, so ask again if `bpm_estimate` is null.
    """
    return _audio_state(engine, await engine.audio.listen())


def _audio_state(engine: Engine, sound: Sound) -> Json:
    audio = engine.audio
    hush = {"starting": "the source is still opening; ask again", "degraded": "no signal"}
    return {
        "enabled": engine.state.audio is not None,
        "levels": {
            key: round(getattr(sound, key), 4) for key in ("overall", "bass", "mid", "treble")
        },
        "beat": {
            "detected": sound.beat,
            "confidence": round(sound.beat_confidence, 4),
            "bpm_estimate": sound.bpm,
        },
        "spectrum_bins": 0 if audio.sample_age_s is None else SPECTRUM_BINS,
        "problem": audio.problem or hush.get(audio.state),
    }


@command("Get audio meter", role="read", mcp=None)
async def get_audio_meter(engine: Engine) -> Json:
    """Return what get_audio_state does, with 24 `bands` from bass to treble, and a beat count."""
    sound = await engine.audio.listen()
    bands = [round(level, 2) for level in sound.mel.tolist()]
    return _audio_state(engine, sound) | {"bands": bands, "beat_count": sound.beat_count}


async def audio_resource(engine: Engine) -> Json:
    """Return the audio state, and where it comes from."""
    audio, choice = await get_audio_state(engine), engine.state.audio
    return audio | {
        "source": choice and choice.name,
        "sample_rate": choice and FFT_SIZE,
        "spectrum_summary": {"bins": audio["spectrum_bins"]},
    }


@command("List audio inputs", read_only=True, mcp=None)
async def list_audio_inputs(_engine: Engine) -> Json:
    """List the sound cards' inputs, and PulseAudio's inputs and monitors, without opening any.

    Each has the `kind` and the `name` for set_audio_source. `problems` says why a kind is missing.
    """
    inputs, problems = [], {}
    for kind, labels in _LABELS.items():
        try:
            found = await asyncio.to_thread(labels)
            inputs += [{"kind": kind, "name": name, "label": found[name]} for name in found]
        except AudioError as error:
            problems[kind] = str(error)
    return {"inputs": inputs, "problems": problems}


@command(
    "Set audio source",
    {
        required("kind", "What to listen to"): schema.one_of(
            "none", *get_args(AudioKind.__value__)
        ),
        optional(
            "name",
            "For device and pulse: a name from list_audio_inputs. "
            "For sendspin and snapcast: what the player is called there, by default Hypercolor",
        ): schema.NAME,
        optional(
            "host", "For snapcast: the server. For sendspin: the server, if it cannot find us"
        ): schema.HOST,
        optional("port", "The server's port, if it is not the usual one"): schema.PORT,
        optional("url", "For url: an HTTP, RTSP or RTMP stream"): schema.TEXT,
        optional("path", "For file: its path on the engine's machine"): schema.TEXT,
        optional("delay_s", "A new delay; without it, the delay stays"): _DELAY,
    },
    # Only a person may open a microphone.
    mcp=None,
)
async def set_audio_source(
    engine: Engine, kind: str, delay_s: float | None = None, **where: Any
) -> Json:
    """Choose what audio effects listen to. A file plays in real time, over and over.

    With sendspin (Music Assistant) or snapcast, the engine becomes a player to add to a group.
    """
    if stray := where.keys() - _ARGUMENTS[kind]:
        raise BadArgumentError(min(stray), f"it does not go with the kind {kind}")
    choice = None if kind == "none" else await _choose(engine, kind, where)
    async with engine.edit(set_up=True) as draft:
        delay_s = draft.state.audio_delay_s if delay_s is None else delay_s
        draft.state = replace(draft.state, audio=choice, audio_delay_s=delay_s)
    return _chosen(engine)


@command(
    "Set audio delay",
    {required("delay_s", "How long the lights wait, in seconds"): _DELAY},
    role="control",
)
async def set_audio_delay(engine: Engine, delay_s: float) -> Json:
    """Hold the lights back until they land on the beat that is heard. Nothing else changes."""
    async with engine.edit() as draft:
        draft.state = replace(draft.state, audio_delay_s=delay_s)
    return {"delay_s": delay_s}


def audio_entry(engine: Engine) -> Json:
    """Describe the source for Home Assistant. Neither the music nor a meter changes this."""
    audio, choice = engine.audio, engine.state.audio
    state = "no_signal" if audio.is_missed else "listening" if audio.effects_listen else "idle"
    return {
        "kind": choice.kind if choice else "none",
        "name": choice and choice.name,
        "state": state if choice else "none",
        "delay_s": engine.state.audio_delay_s,
    }


def audio_sources(engine: Engine) -> list[Json]:
    """Describe the health of the chosen source, if there is one."""
    if (choice := engine.state.audio) is None:
        return []
    audio, age_s = engine.audio, engine.audio.sample_age_s
    freshness = "fresh" if audio.is_fresh else "awaiting_sample" if age_s is None else "stale"
    source: Json = {
        "source_id": "audio",
        "kind": "audio",
        "backend": KINDS[choice.kind].backend,
        "name": choice.name,
        "delay_s": engine.state.audio_delay_s,
        "demanded": audio.consumers > 0,
        "active_consumer_count": audio.consumers,
        "state": audio.state,
        "freshness": freshness if audio.consumers else "not_applicable",
        "source_graph_generation": audio.choices,
        "session_generation": audio.sessions,
        "resource_count": int(audio.state == "live"),
    }
    if age_s is not None:
        source["last_sample_age_ms"] = round(age_s * 1000)
    if audio.problem:
        source["issue"] = {"code": "no_signal", "message": audio.problem, "retryable": True}
    return [source]


def _chosen(engine: Engine) -> Json:
    entry, choice = audio_entry(engine), engine.state.audio
    path = {"path": choice.source} if choice and choice.kind == "file" else {}
    return {key: entry[key] for key in ("kind", "name", "delay_s")} | path


async def _choose(engine: Engine, kind: Any, where: Json) -> AudioChoice:
    key = _ARGUMENTS[kind][0]
    if key not in where:
        if kind != "sendspin" or "port" in where:
            raise MissingArgumentError(key)
        if not engine.discovers:
            raise BadArgumentError(key, NEEDS_DISCOVERY)
    try:
        if kind in _SERVERS:
            return await _choose_server(kind, **where)
        return await asyncio.to_thread(_choose_input, kind, where[key])
    except (AudioError, OSError, ValueError) as error:
        raise BadArgumentError(key, str(error)) from None


def _choose_input(kind: AudioKind, given: str) -> AudioChoice:
    if kind in _LABELS:
        found = select((_Input(*each) for each in _LABELS[kind]().items()), given, "name")
        return AudioChoice(kind, found.id, found.name)
    if kind == "url":
        choice = AudioChoice(kind, given.strip(), ffmpeg.origin_of(given.strip()))
    else:
        choice = AudioChoice(kind, str(Path(given).absolute()), Path(given).name)
    try_out(choice)
    return choice


async def _choose_server(
    kind: AudioKind, host: str = "", port: int = 0, name: str = "Hypercolor"
) -> AudioChoice:
    label, usual_port = _SERVERS[kind]
    if not host:
        return AudioChoice(kind, "", label, player=name)
    choice = AudioChoice(kind, host, f"{label} at {host}", port or usual_port, name)
    try:
        async with asyncio.timeout(CONNECT_S):
            _, writer = await asyncio.open_connection(host, choice.port)
    except OSError:
        raise AudioError(f"nothing answers at {choice.address}") from None
    writer.close()
    return choice


_LABELS: dict[AudioKind, Callable[[], dict[str, str]]] = {
    "pulse": pulse.source_labels,
    "device": portaudio.input_labels,
}
