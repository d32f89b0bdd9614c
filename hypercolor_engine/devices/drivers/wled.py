"""WLED: described through its JSON API, and painted through DDP.

The firmware returns to its own preset 2.5 s after the last packet, so a dark strip is also told to
switch off. `{"live": true}` is never sent: it would cancel that time-out, and a crash would freeze
the strip. Nothing here writes to flash.
"""

import re
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ...model import schema
from ...model.devices import Hardware
from ...model.errors import Json
from ...model.layout import MAX_DEVICE_LEDS, grid_topology
from ..driver import HOST_SETTING, Announcement, DeviceError, Found
from ..http import RefusedError, request_json
from .ddp import DDP_PORT, DdpStream

_HAS_WHITE = 0x02
# No fade, and no echo to the other WLEDs in its sync group.
_QUIETLY = {"tt": 0, "udpn": {"nn": True}}

type _Size = Annotated[int, Meta(ge=1, le=MAX_DEVICE_LEDS)]


class _Matrix(Struct):
    w: _Size
    h: _Size


class _Leds(Struct):
    count: _Size
    capabilities: int | None = field(name="lc", default=None)
    rgbw: bool = False
    matrix: _Matrix | None = None


class _Info(Struct):
    leds: _Leds
    name: str = ""
    mac: str = ""
    version: str = field(name="ver", default="")


class _State(Struct):
    on: bool = True


class Wled(DdpStream):
    """A WLED controller."""

    id = "wled"
    label = "WLED"
    vendor = "WLED"
    answers = True
    mdns_service = "_wled._tcp.local."
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its HTTP port", 80): schema.PORT,
    }

    @classmethod
    def from_mdns(cls, announcement: Announcement) -> Found:
        config = {"host": announcement.host, "port": announcement.port}
        return Found(cls.id, announcement.name, announcement.properties["mac"].lower(), config)

    @property
    def stream_port(self) -> int:
        return DDP_PORT

    async def describe(self) -> Hardware:
        hardware = await self.check(Hardware())
        return replace(hardware, gamma=await self._gamma())

    async def check(self, known: Hardware) -> Hardware:
        info = await self._request("info", _Info)
        leds, grid = info.leds, info.leds.matrix
        shape = grid_topology(grid.w * grid.h, grid.h) if grid else grid_topology(leds.count)
        if shape.led_count > MAX_DEVICE_LEDS:
            raise DeviceError(f"it reports {shape.led_count} LEDs; the most is {MAX_DEVICE_LEDS}")
        return replace(
            known,
            shape=shape,
            name=schema.tidy_name(info.name) or None,
            hardware_id=re.sub("[^0-9a-f]", "", info.mac.lower())[:12] or None,
            firmware=schema.tidy_name(info.version) or None,
            # A strip that works out its own white channel does not list white as a capability.
            rgbw=leds.rgbw if leds.capabilities is None else bool(leds.capabilities & _HAS_WHITE),
        )

    async def read_state(self) -> Json:
        return {"on": (await self._request("state", _State)).on}

    async def set_dark(self, dark: bool) -> None:
        await self._request("state", object, {"on": not dark, **_QUIETLY})

    async def release(self, found: Json) -> None:
        await self._request("state", object, {"live": False, **found, **_QUIETLY})

    async def _gamma(self) -> float:
        try:
            config = await self._request("cfg", dict[str, Any])
        except RefusedError:
            return 1.0  # A settings PIN hides them. The default is no gamma on live data.
        match config:
            case {"if": {"live": {"no-gc": False}}, "light": {"gc": {"col": float(g) | int(g)}}}:
                return min(max(g, 1.0), 3.0)
        return 1.0

    async def _request[T](self, page: str, reply_type: type[T], body: object = None) -> T:
        return await request_json(f"http://{self.address}/json/{page}", reply_type, body)
