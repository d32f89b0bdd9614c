"""The command that checks the engine's health and says what is wrong."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .. import __version__
from ..devices.link import Link
from ..engine import Engine
from ..model.errors import Json
from ..model.scenes import EffectSource
from . import counters
from .devices import device_warnings
from .table import command

_LATE_FRAME_MS, _LOST_FRAME_MS = 2000, 10000
_RECENT_FAILURE_MS = 60000

type _Status = Literal["pass", "warning", "fail"]


class _Check(NamedTuple):
    category: str
    name: str
    status: _Status
    detail: str


@command("Diagnose", role="read", mcp="core")
async def diagnose(engine: Engine) -> Json:
    """Check rendering, devices, storage, inputs and memory. Each problem says what to do."""
    memory = await asyncio.to_thread(_memory)
    snapshot = counters.snapshot(engine)
    checks = [
        _Check("system", "daemon_running", "pass", __version__),
        *_render(engine, snapshot["render"]),
        *_devices(engine, snapshot["display_output"]),
        *_config(engine),
        *_inputs(engine, snapshot["input"]["sources"]),
        memory,
    ]
    statuses = [check.status for check in checks]
    return {
        "checks": [check._asdict() for check in checks],
        "summary": {
            "passed": statuses.count("pass"),
            "warnings": statuses.count("warning"),
            "failed": statuses.count("fail"),
        },
        "snapshot": snapshot,
    }


def _verdict(
    category: str,
    name: str,
    fine: str,
    *,
    fail: list[str] | None = None,
    warn: list[str] | None = None,
) -> _Check:
    if problems := [*(fail or ()), *(warn or ())]:
        return _Check(category, name, "fail" if fail else "warning", "; ".join(problems))
    return _Check(category, name, "pass", fine)


def _render(engine: Engine, render: Json) -> Iterator[_Check]:
    loop = engine.renderer
    if not loop.is_running or engine.state.paused:
        detail = "output is paused" if loop.is_running else "it has stopped; restart the engine"
        yield _Check("render", "render_loop", "warning", detail)
        return
    faults = list(engine.plan.faults)
    yield _verdict("render", "render_loop", f"running at {loop.governor.target} Hz", warn=faults)

    latest, window = render["latest_frame"], render["recent_window"]
    if latest is None:
        yield _Check("render", "frame_liveness", "warning", "no frame has been drawn yet")
    else:
        age = latest["frame_age_ms"]
        status: _Status = "fail" if age >= _LOST_FRAME_MS else "warning"
        detail = f"the last frame is {age:.0f} ms old"
        yield _Check("render", "frame_liveness", "pass" if age < _LATE_FRAME_MS else status, detail)
    # A refusal shows on every second send, so one frame alone could miss it.
    errors = max((frame.errors for frame in loop.recent_frames[-2:]), default=0)
    failed = [f"{errors} devices did not take the last frame"] if errors else []
    yield _verdict("render", "led_freshness", "the last frame went out in full", fail=failed)
    detail = f"{window['drawn_frames']} of the last {window['frames']} frames were drawn afresh"
    yield _Check("render", "recent_output_sources", "pass", detail)


def _devices(engine: Engine, display: Json) -> Iterator[_Check]:
    links = [link for link in engine.fleet.links.values() if not link.device.released]
    sharing = defaultdict(list)
    for link in links:
        sharing[link.driver.address].append(link.device.name)
    clashes = [
        f"{' and '.join(names)} both send to {address}; remove one"
        for address, names in sharing.items()
        if address and len(names) > 1
    ]
    warnings = [
        f"{link.device.name}: {warning}" for link in links for warning in device_warnings(link)
    ]
    connected = f"{sum(link.connected for link in links)} of {len(links)} devices are connected"
    yield _verdict("devices", "registry", connected, warn=clashes + warnings)
    yield _verdict(
        "devices",
        "output_queues",
        "every device is taking frames",
        fail=[_outage(link) for link in links if link.problem or link.task.done()],
        warn=[f"{link.device.name} is dropping frames" for link in links if link.is_lagging],
    )
    on_usb = [link for link in links if link.device.screen and link.driver.transport == "usb"]
    yield _verdict(
        "devices",
        "usb_actor_display_lane",
        "each display on USB is keeping up" if on_usb else "no display is on USB",
        warn=[f"{link.device.name} is not keeping up" for link in on_usb if link.is_lagging],
    )
    age = display["last_failure_age_ms"]
    failure = f"a face could not be drawn: {engine.displays.counters.last_failure}"
    yield _verdict(
        "devices",
        "display_output_encoder",
        f"{display['encode_successes_total']} display frames drawn",
        warn=[failure] if age is not None and age < _RECENT_FAILURE_MS else [],
    )


def _outage(link: Link) -> str:
    if link.trouble is None:
        return f"{link.device.name} has lost its connection for good; restart the engine"
    seen = (
        ""
        if link.last_seen is None
        else f", last seen {time.monotonic() - link.last_seen:.0f} s ago"
    )
    address, problem = link.driver.address, link.trouble.problem
    where = f" at {address}" if address and address not in problem else ""
    return f"{link.device.name}{where} is not reachable{seen} ({problem}); {link.trouble.advice}"


def _config(engine: Engine) -> Iterator[_Check]:
    error, recovery = engine.saver.error, engine.state_file.recovery
    yield _verdict(
        "config",
        "config_manager",
        "the data folder is in use",
        fail=[f"changes cannot be saved: {error}"] if error else [],
        warn=[
            *([recovery] if recovery else []),
            *(
                f"the file of the asset {asset.name!r} is missing; delete it and add it again"
                for asset in engine.state.assets.values()
                if engine.asset_files.is_missing(asset)
            ),
            *(
                f"effects/{name} was left out: {why}"
                for name, why in engine.catalog.skipped.items()
            ),
            *(
                f"effects/{name} is switched off until it is rescanned: {why}"
                for name, why in engine.catalog.switched_off.items()
            ),
            *engine.catalog.page_troubles,
            *sorted(set(_vanished(engine))),
        ],
    )


def _vanished(engine: Engine) -> Iterator[str]:
    """Name the effects, faces and faces' pictures that should be showing, and no longer exist."""
    state, catalog = engine.state, engine.catalog
    zones = (zone for zone in state.active_scene.zones if zone.enabled)
    layers = [(f"the zone {zone.name!r}", layer) for zone in zones for layer in zone.layers]
    layers += [(f"the alert {alert.id!r}", alert.layer) for alert in state.alerts.values()]
    for device in state.devices.values():
        face = state.face_of(device.id) if device.screen else None
        own = (device.light.look, face[0] if face and face[1] == "default" else None)
        layers += [(f"the device {device.name!r}", layer) for layer in own if layer]
    for where, layer in layers:
        if layer.enabled and isinstance(layer.source, EffectSource) and not catalog.listing(layer):
            gone = layer.source.effect_id
            yield f"{where} names {gone!r}, which is not installed; install it or choose another"
    for shown, controls in engine.plan.faces:
        if any(
            controls[key].value.strip() not in ("", *state.assets)
            for key in controls.keys() & shown.assets
        ):
            yield f"the picture of the face {shown.name!r} was deleted; choose another"


def _inputs(engine: Engine, sources: list[Json]) -> list[_Check]:
    troubles = []
    for source in sources:
        if source["state"] in ("degraded", "unavailable", "failed"):
            issue = source.get("issue", {"message": "no signal"})
            detail = "; ".join(issue[key] for key in ("message", "remediation") if key in issue)
            troubles.append((source["source_id"], detail))
    if engine.plan.needs_sound and not engine.state.audio:
        troubles.append(("audio", "an audio effect is showing, but no audio source is chosen"))
    if not engine.state.screen and any(e.shows_screen for e, _ in engine.plan.lit_until()):
        detail = "a screen effect is showing, but capture is off; set_screen_capture turns it on"
        troubles.append(("screen", detail))
    warnings = [_Check("input", name, "warning", detail) for name, detail in troubles]
    return warnings or [_Check("input", "source_health", "pass", "no trouble")]


def _memory() -> _Check:
    import psutil

    try:
        megabytes = psutil.Process().memory_info().rss / 2**20
    except psutil.Error as error:
        return _Check("memory", "renderer_memory", "warning", f"it cannot be measured: {error}")
    return _Check("memory", "renderer_memory", "pass", f"the engine holds {megabytes:.0f} MB")
