"""Commands for audio and the host's sensors."""

import asyncio
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..engine import Engine
from ..inputs import sensors
from ..inputs.audio.analysis import FFT_SIZE
from ..inputs.audio.sources import AudioError, input_names, open_source
from ..model import schema
from ..model.errors import BadArgumentError, Json, MissingArgumentError
from ..model.schema import optional, required
from ..model.selectors import select
from ..model.sound import SPECTRUM_BINS
from ..model.state import AudioChoice
from .table import command

_TRIAL_S = 10.0
_CHOSEN = {"configured": True, "consented": True, "denied_resource_count": 0, "retired": False}


class _Input(NamedTuple):
    id: str
    name: str


@command("Get audio state", role="read", mcp="core")
async def get_audio_state(engine: Engine) -> Json:
    """Return the levels and the beat of the chosen audio source. With none chosen, they are 0.

    The tempo needs a few seconds of listening, so ask again if `bpm_estimate` is null.
    """
    sound, audio = await engine.audio.listen(), engine.audio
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
        "problem": audio.problem,
    }


async def audio_resource(engine: Engine) -> Json:
    """Return the audio state, and where it comes from."""
    audio, choice = await get_audio_state(engine), engine.state.audio
    return audio | {
        "source": choice and choice.source,
        "sample_rate": choice and FFT_SIZE,
        "spectrum_summary": {"bins": audio["spectrum_bins"]},
    }


@command("List audio inputs", read_only=True, mcp=None)
async def list_audio_inputs(_engine: Engine) -> Json:
    """List the host's microphones and other audio inputs by name, without opening any."""
    try:
        return {"inputs": await asyncio.to_thread(input_names), "problem": None}
    except AudioError as error:
        return {"inputs": [], "problem": str(error)}


@command(
    "Set audio source",
    {
        required("kind", "What to listen to"): schema.one_of("none", "device", "file"),
        optional("name", "For a device: its name, from list_audio_inputs"): schema.TEXT,
        optional("path", "For a file: its path on the engine's machine"): schema.TEXT,
    },
    # Only a person may open a microphone.
    mcp=None,
)
async def set_audio_source(
    engine: Engine, kind: Literal["none", "device", "file"], **where: str
) -> Json:
    """Choose what audio effects listen to. A file plays in real time, over and over."""
    needed = {"device": "name", "file": "path"}.get(kind)
    if stray := where.keys() - {needed}:
        raise BadArgumentError(min(stray), f"it does not go with the kind {kind}")
    choice = None
    if needed:
        if needed not in where:
            raise MissingArgumentError(needed)
        choose = _choose_file if kind == "file" else _choose_device
        try:
            choice = await asyncio.wait_for(asyncio.to_thread(choose, where[needed]), _TRIAL_S)
        except (AudioError, OSError, ValueError) as error:
            raise BadArgumentError(needed, str(error) or "it did not open in time") from None
    async with engine.edit(set_up=True) as draft:
        draft.state = replace(draft.state, audio=choice)
    return {"kind": kind} | ({needed: choice.source} if needed and choice else {})


def _choose_file(path: str) -> AudioChoice:
    choice = AudioChoice("file", str(Path(path).absolute()))
    with closing(open_source(choice)) as blocks:
        next(blocks)
    return choice


def _choose_device(name: str) -> AudioChoice:
    inputs = [_Input(each, each) for each in input_names()]
    return AudioChoice("device", select(inputs, name, "name").id)


@command(
    "Get sensor data",
    {optional("label", "One sensor to pick out, such as cpu_load or ram_used"): schema.TEXT},
    role="read",
    mcp="core",
)
async def get_sensor_data(_engine: Engine, label: str | None = None) -> Json:
    """Return the load, memory and temperatures of the machine that the engine runs on."""
    snapshot = await asyncio.to_thread(sensors.read_snapshot)
    reading = None if label is None else sensors.find_reading(snapshot, label)
    return {"snapshot": snapshot, "reading": reading}


def input_sources(engine: Engine) -> list[Json]:
    """Describe the health of each input that the user chose."""
    return [*_audio_source(engine), *_receiver_source(engine)]


def _receiver_source(engine: Engine) -> list[Json]:
    receiver = engine.receiver
    if engine.state.receiver is None:
        return []
    users = sum(source.setting.effect.id == "ddp_input" for source in engine.plan.shown)
    freshness = "stale" if receiver.received_at else "awaiting_sample"
    source: Json = {
        "source_id": "ddp_receiver",
        "kind": "network",
        "backend": "ddp",
        "demanded": users > 0,
        "active_consumer_count": users,
        "state": "failed" if receiver.problem else "live",
        "freshness": freshness if receiver.pixels is None else "fresh",
        "source_graph_generation": engine.audio.choices,
        "session_generation": 1,
        "resource_count": int(receiver.port is not None),
        "port": receiver.port,
    }
    if receiver.problem:
        source["issue"] = {"code": "cannot_listen", "message": receiver.problem, "retryable": True}
    return [_CHOSEN | source]


def _audio_source(engine: Engine) -> list[Json]:
    if (choice := engine.state.audio) is None:
        return []
    audio, age_s = engine.audio, engine.audio.sample_age_s
    freshness = "fresh" if audio.is_fresh else "awaiting_sample" if age_s is None else "stale"
    source: Json = {
        "source_id": "audio",
        "kind": "audio",
        "backend": "ffmpeg" if choice.kind == "file" else "sounddevice",
        "demanded": audio.consumers > 0,
        "active_consumer_count": audio.consumers,
        "state": audio.state,
        "freshness": "not_applicable" if audio.state == "stopped" else freshness,
        "source_graph_generation": audio.choices,
        "session_generation": audio.sessions,
        "resource_count": int(audio.state == "live"),
    }
    if age_s is not None:
        source["last_sample_age_ms"] = round(age_s * 1000)
    if audio.problem:
        source["issue"] = {"code": "no_signal", "message": audio.problem, "retryable": True}
    return [_CHOSEN | source]
