"""The command that sums up the engine."""

import time

from .. import __version__
from ..engine import Engine
from ..model.errors import Json
from ..model.selectors import reference
from .desktop import desktop_status
from .devices import devices_summary
from .documents import alert_document, hidden_devices, layer_summary
from .inputs import input_sources
from .table import command


@command("Get status", role="read", mcp="core")
async def get_status(engine: Engine) -> Json:
    """Return what is showing, with zone and layer IDs, power, brightness and frame rate.

    `hidden_devices` names the devices on which the scene cannot be seen, and why.
    """
    state, governor = engine.state, engine.renderer.governor
    effect, capacity = engine.catalog.listing(state.scene_look), round(governor.capacity, 1)
    zones = [
        reference(zone) | {"layers": [layer_summary(layer) for layer in zone.layers]}
        for zone in state.active_scene.zones
    ]
    return {
        "running": not state.paused,
        "paused": state.paused,
        "brightness": round(state.brightness * 100),
        "fps": {
            "target": governor.target,
            "capacity": capacity,
            "delivered": 0.0 if state.paused else round(engine.renderer.delivered_fps, 1),
            "actual": capacity,
        },
        "effect": effect and reference(effect),
        "scene": reference(state.active_scene) | {"zones": zones},
        "effect_count": len(engine.catalog),
        "scene_count": len(state.scenes),
        "devices": devices_summary(engine, list(state.devices.values())),
        **hidden_devices(engine),
        "alerts": [alert_document(engine, alert) for alert in state.alerts.values()],
        "playlist": state.playing and reference(state.library.playlists[state.playing.playlist_id]),
        "flash_limit": state.limits_flashes,
        "inputs": {
            "audio": "enabled" if state.audio else "disabled",
            **desktop_status(engine),
            "source_graph_generation": engine.audio.choices + engine.desktop.choices,
            "sources": input_sources(engine),
        },
        "uptime_seconds": int(time.monotonic() - engine.started_at),
        "version": __version__,
    }
