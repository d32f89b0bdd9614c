"""Commands for the screen, the keyboard and the mouse, and what is reported of them."""

import asyncio
import time
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ..engine import Engine
from ..inputs.desktop import monitors
from ..inputs.desktop.obstacles import DesktopError, Obstacle
from ..inputs.desktop.worker import Worker
from ..model import schema
from ..model.desktop import InputChoice, ScreenChoice
from ..model.errors import BadArgumentError, ConflictError, Json
from ..model.schema import optional, required
from ..model.selectors import select
from .table import command

_TRIAL_S = 5.0
_STUCK = Obstacle(
    "unavailable", "the display has stopped answering", "capture resumes when it does"
)


@command("List monitors", read_only=True, mcp=None)
async def list_monitors(_engine: Engine) -> Json:
    """List the monitors of the engine's machine by name, without capturing any."""
    try:
        found = await _monitors()
    except ConflictError as error:
        return {"monitors": [], "problem": str(error)}
    return {
        "monitors": [
            {"name": name, "width": right - left, "height": bottom - top, "primary": is_primary}
            for name, (left, top, right, bottom), is_primary in found
        ],
        "problem": None,
    }


@command(
    "Set screen capture",
    {
        required("enabled", "Whether effects may show the screen"): schema.BOOLEAN,
        optional("monitor", "Its name, from list_monitors; else the primary one"): schema.TEXT,
        optional("fps", "Captures a second while the picture moves", 30): schema.integer(1, 60),
        optional(
            "smoothing_s", "How long the lights take to follow a change; 0 is at once", 0.2
        ): schema.number(0, 10),
        optional("remove_bars", "Whether to leave out black bars", True): schema.BOOLEAN,
    },
    # Only a person may let the engine see the screen.
    mcp=None,
)
async def set_screen_capture(
    engine: Engine,
    enabled: bool,
    fps: int,
    smoothing_s: float,
    remove_bars: bool,
    monitor: str | None = None,
) -> Json:
    """Let the effect `screen_glow` see a monitor. It is captured only while that lights LEDs."""
    choice = None
    if enabled:
        if monitor is not None:
            # Part of a name will do, but a number would be taken for the 1 in HDMI-1.
            if monitor.strip().isdigit():
                raise BadArgumentError("monitor", "give a name from list_monitors, not a number")
            monitor = select(await _monitors(), monitor, "monitor").name
        choice = ScreenChoice(monitor, fps, smoothing_s, remove_bars)
    async with engine.edit(set_up=True) as draft:
        draft.state = replace(draft.state, screen=choice)
    problem = await _problem(engine.desktop.screen)
    return {"enabled": enabled, "monitor": choice and choice.monitor, "problem": problem}


@command(
    "Set input capture",
    {
        required("enabled", "Whether presses become triggers"): schema.BOOLEAN,
        optional("keyboard", "Whether key presses do", True): schema.BOOLEAN,
        optional("mouse", "Whether clicks do", True): schema.BOOLEAN,
    },
    # Only a person may let the engine hear the keyboard.
    mcp=None,
)
async def set_input_capture(engine: Engine, enabled: bool, keyboard: bool, mouse: bool) -> Json:
    """Let key presses and clicks trigger interactive effects, only while one lights LEDs."""
    if enabled and not (keyboard or mouse):
        raise BadArgumentError("enabled", "it needs the keyboard, the mouse or both")
    async with engine.edit(set_up=True) as draft:
        draft.state = replace(draft.state, input=InputChoice(keyboard, mouse) if enabled else None)
    return {
        "enabled": enabled,
        "keyboard": enabled and keyboard,
        "mouse": enabled and mouse,
        "problem": await _problem(engine.desktop.presses),
    }


async def _monitors() -> list[monitors.Monitor]:
    try:
        return await asyncio.wait_for(asyncio.to_thread(monitors.list_monitors), _TRIAL_S)
    except (DesktopError, TimeoutError) as error:
        raise ConflictError(str(error) or _STUCK.message) from None


async def _problem(worker: Worker[Any]) -> str | None:
    deadline = time.monotonic() + _TRIAL_S
    while not worker.is_checked:
        if time.monotonic() > deadline:
            return str(_STUCK)
        await asyncio.sleep(0.02)
    return str(worker.obstacle) if worker.obstacle else None


def input_devices(engine: Engine) -> tuple[int, int]:
    """Return how many of the keyboard and the mouse are open, and how many were refused."""
    presses = engine.desktop.presses
    chosen = presses.choice.keyboard + presses.choice.mouse if presses.choice else 0
    return chosen * presses.is_open, chosen * _is_denied(presses)


def desktop_status(engine: Engine) -> Json:
    """Return the screen's and the keyboard's part of the status."""
    obstacle, (opened, denied) = engine.desktop.presses.obstacle, input_devices(engine)
    return {
        "screen": "enabled" if engine.state.screen else "disabled",
        "input": obstacle.code if obstacle else "enabled" if engine.state.input else "disabled",
        "input_devices_opened": opened,
        "input_devices_denied": denied,
        "input_degraded": str(obstacle) if obstacle else None,
    }


def desktop_counters(engine: Engine) -> Json:
    """Return their part of the counters."""
    presses, (opened, denied) = engine.desktop.presses, input_devices(engine)
    return {
        "host_capture_registered": presses.choice is not None,
        "host_capturing": presses.is_open,
        "devices_opened": opened,
        "devices_denied": denied,
    } | ({"degraded": str(presses.obstacle)} if presses.obstacle else {})


def desktop_sources(engine: Engine) -> Iterator[Json]:
    """Describe the health of each of the two that the user has enabled."""
    screen, presses = engine.desktop.screen, engine.desktop.presses
    if choice := screen.choice:
        source = _source(screen, screen.obstacle or (_STUCK if screen.is_stuck else None))
        if (sampled_at := screen.sampled_at) is not None:
            source["last_sample_age_ms"] = round((time.monotonic() - sampled_at) * 1000)
            source["freshness"] = "stale" if screen.is_stuck else "fresh"
        elif screen.consumers:
            source["freshness"] = "awaiting_sample"
        yield source | {
            "source_id": "screen",
            "kind": "screen",
            "backend": "mss",
            "resource_count": int(screen.is_open),
            "denied_resource_count": int(_is_denied(screen)),
            "monitor": choice.monitor,
            "frames_captured": screen.frames,
        }
    if presses.choice:
        opened, denied = input_devices(engine)
        # No age of the last sample: the rhythm of typing tells much of what was typed.
        yield _source(presses, presses.obstacle) | {
            "source_id": "keyboard_and_mouse",
            "kind": "interaction",
            "backend": presses.backend,
            "resource_count": opened,
            "denied_resource_count": denied,
        }


def _is_denied(worker: Worker[Any]) -> bool:
    obstacle = worker.obstacle
    return obstacle is not None and obstacle.code == "blocked_permissions"


def _source(worker: Worker[Any], obstacle: Obstacle | None) -> Json:
    consumers = worker.consumers
    source: Json = {
        "demanded": consumers > 0,
        "active_consumer_count": consumers,
        "state": "live" if worker.is_open else "starting" if consumers else "stopped",
        "freshness": "not_applicable",
        "source_graph_generation": worker.choices,
        "session_generation": worker.sessions,
    }
    if obstacle:
        source["state"] = "degraded" if obstacle is _STUCK else "unavailable"
        source["issue"] = {
            "code": obstacle.code,
            "message": obstacle.message,
            "remediation": obstacle.remedy,
            "retryable": obstacle.is_passing,
        }
    return source
