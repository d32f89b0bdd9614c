"""Commands for the host's sensors, and the health of every input."""

import asyncio

from msgspec import to_builtins

from ..engine import Engine
from ..inputs import sensors
from ..model import schema
from ..model.errors import Json
from ..model.schema import optional
from .audio import audio_sources
from .desktop import desktop_sources
from .media import media_sources
from .table import command

_CHOSEN = {"configured": True, "consented": True, "denied_resource_count": 0, "retired": False}


@command(
    "Get sensor data",
    {optional("label", "One sensor to pick out, such as cpu_load or ram_used"): schema.TEXT},
    role="read",
    mcp="core",
)
async def get_sensor_data(_engine: Engine, label: str | None = None) -> Json:
    """Return the load, memory, temperatures, graphics card and fans of the engine's machine."""
    readings = await asyncio.to_thread(sensors.read_sensors)
    reading = None if label is None else readings.get(sensors.normalised(label))
    return {"snapshot": sensors.snapshot_of(readings), "reading": reading and reading._asdict()}


@command("List sensors", role="read", mcp=None)
async def list_sensors(engine: Engine) -> Json:
    """Return the reading of each name that a binding can take: host sensors and pushed values."""
    readings = await asyncio.to_thread(sensors.read_sensors)
    return {"sensors": {key: each.value for key, each in readings.items()} | engine.readings.values}


@command("Get input settings", read_only=True, mcp=None)
async def get_input_settings(engine: Engine) -> Json:
    """Return the arguments that would keep each input and the flash limit as they are, by command.

    `problems` says why an input that is enabled does not work.
    """
    state, desktop = engine.state, engine.desktop
    if capture := to_builtins(state.screen):
        capture["remove_bars"] = capture.pop("removes_bars")
    problems = {
        "set_screen_capture": desktop.screen.obstacle,
        "set_input_capture": desktop.presses.obstacle,
        "set_ddp_receiver": engine.receiver.problem,
    }
    return {
        "settings": {
            "set_screen_capture": _arguments(capture),
            "set_input_capture": _arguments(to_builtins(state.input)),
            "set_ddp_receiver": _arguments(to_builtins(state.receiver)),
            "set_flash_limit": {"enabled": state.limits_flashes},
        },
        "problems": {key: str(problem) for key, problem in problems.items() if problem},
    }


def _arguments(choice: Json | None) -> Json:
    given = {key: value for key, value in (choice or {}).items() if value is not None}
    return {"enabled": choice is not None} | given


def input_sources(engine: Engine) -> list[Json]:
    """Describe the health of each input that the user chose."""
    chosen = [*audio_sources(engine), *desktop_sources(engine), *media_sources(engine)]
    return [*(_CHOSEN | source for source in chosen), *_receiver_source(engine)]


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
