"""What pages can know of the machine, the music, the lights and the assets."""

import base64
import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from ..color.text import to_hex
from ..effects.pages.page import PLAYER, Facts
from ..inputs.sensors import read_sensors
from ..inputs.subjects import PHOTO_EDGE, encoded
from ..model.errors import Json
from ..model.media import Asset
from ..model.schema import is_number
from ..model.senses import Senses
from ..model.subjects import Subject
from ..store.assets import AssetFiles, MediaError
from .looks import BLACK, Showing
from .painter import Painter, grid_points
from .plan import Plan

# Each unit's symbol, and the top of a dial for a sensor that names none.
_UNITS = {
    "celsius": ("°C", 100),
    "percent": ("%", 100),
    "megabytes": ("MB", 16384),
    "rpm": ("RPM", 5000),
    "watts": ("W", 500),
    "mhz": ("MHz", 5000),
}
_COLORS = 3
_MOST_MOVING_BYTES = 8 * 2**20

_LOGGER = logging.getLogger(__name__)


class PageFacts(Facts):
    """Any thread but the render thread may call this. `showing` starts with the scene's name."""

    def __init__(
        self,
        showing: Callable[[], tuple[str, Plan, Senses]],
        subjects: Callable[[], Mapping[str, Subject]],
        assets: Callable[[], Mapping[str, Asset]],
        files: AssetFiles,
    ) -> None:
        self._showing, self._subjects = showing, subjects
        self._assets, self._files = assets, files
        self._traffic: tuple[float, dict[str, tuple[int, int]]] = (0.0, {})
        self._net: Json = {"rxBps": 0, "txBps": 0, "iface": ""}

    def members(self, wants: Collection[str], named: Collection[str]) -> Json:
        facts: Json = {}
        if "sensors" in wants:
            sensors = _host_sensors() | self._named(named)
            facts |= {"sensors": sensors, "sensorList": list(sensors)}
        if "media" in wants:
            facts["media"] = _media(self._subjects().get(PLAYER))
        if "net" in wants:
            facts["net"] = self._busiest_interface()
        if "lighting" in wants:
            facts["lighting"] = _lighting(*self._showing())
        return facts

    def asset(self, name: str) -> Asset | None:
        # A command gives the ID, but a page's file can only name its default.
        known = self._assets()
        return known.get(name) or next((each for each in known.values() if each.name == name), None)

    def data_url(self, asset: Asset) -> str:
        try:
            if asset.kind in ("animation", "video") and asset.size_bytes <= _MOST_MOVING_BYTES:
                return _data_url(self._files.file(asset).read_bytes(), asset.mime_type)
            return _data_url(encoded(self._files.picture(asset, PHOTO_EDGE)))
        except (MediaError, OSError) as error:
            _LOGGER.warning("%s cannot be given to a page: %s", asset.name, error)
            return ""

    def _named(self, names: Collection[str]) -> Json:
        """Of what the house knows, a page gets only what its own controls name."""
        known = self._subjects()
        return {
            name: {"value": it.value, "min": it.min or 0, "max": it.max or 100, "unit": it.unit}
            for name in names
            if "." in name and (it := known.get(name)) and it.value is not None
        }

    def _busiest_interface(self) -> Json:
        import psutil

        now, (then, before) = time.monotonic(), self._traffic
        if now - then > 0.5:
            counters = psutil.net_io_counters(pernic=True).items()
            totals = {name: (each.bytes_recv, each.bytes_sent) for name, each in counters}
            self._traffic = now, totals
            if names := totals.keys() & before.keys() - {"lo", "lo0"}:
                name = max(names, key=lambda name: sum(totals[name]))
                rx, tx = (np.subtract(totals[name], before[name]) / (now - then)).tolist()
                self._net = {"rxBps": rx, "txBps": tx, "iface": name}
        return self._net


def _data_url(content: bytes, mime_type: str = "") -> str:
    mime_type = mime_type or ("image/png" if content.startswith(b"\x89PNG") else "image/jpeg")
    return f"data:{mime_type};base64,{base64.b64encode(content).decode()}"


def _host_sensors() -> Json:
    return {
        label: {
            "value": each.value,
            "min": each.min or 0,
            "max": each.max or each.critical or _UNITS[each.unit][1],
            "unit": _UNITS[each.unit][0],
        }
        for label, each in read_sensors().items()
    }


def _media(player: Subject | None) -> Json:
    player = player or Subject("off")
    told, is_playing = player.attributes, player.state == "playing"
    position, duration = (
        value if is_number(value := told.get(key, 0)) else 0
        for key in ("media_position", "media_duration")
    )
    with suppress(KeyError, TypeError, ValueError):
        since = datetime.now(UTC) - datetime.fromisoformat(told["media_position_updated_at"])
        position = min(position + since.total_seconds() * is_playing, duration)
    return {
        "available": player.state in ("playing", "paused", "buffering"),
        "playing": is_playing,
        "track": str(told.get("media_title") or ""),
        "artist": str(told.get("media_artist") or ""),
        "album": str(told.get("media_album_name") or ""),
        "artDataUrl": player.picture and _data_url(player.picture),
        "positionMs": position * 1000,
        "durationMs": duration * 1000,
        "player": player.name,
    }


def _lighting(scene_name: str, plan: Plan, senses: Senses) -> Json:
    # Drawing what no device shows would keep its page running.
    look = plan.canvas if plan.lit_looks else BLACK
    colors = Painter(Showing(look), grid_points(8, 6)).colors(time.monotonic(), senses)
    lit = colors[colors.max(axis=1) > 0.1]
    _, firsts, counts = np.unique((lit * 3).round(), axis=0, return_index=True, return_counts=True)
    commonest = lit[firsts[np.argsort(-counts)[:_COLORS]]]
    return {
        "sceneName": scene_name,
        "effectNames": [source.setting.effect.name for source in plan.canvas.stack],
        "dominantColors": [to_hex(color) for color in commonest.tolist()],
    }
