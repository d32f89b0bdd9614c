"""WLED: described through its JSON API, and painted through DDP.

The firmware returns to its own preset 2.5 s after the last packet, so a dark strip is also told to
switch off. `{"live": true}` is never sent: it would cancel that time-out, and a crash would freeze
the strip. Nothing here writes to flash.
"""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

import msgspec
import numpy as np

from ....model import schema
from ....model.devices import Hardware
from ....model.errors import Json
from ...driver import HOST_SETTING, Announcement, Found
from ...http import RefusedError, request_json
from ...udp import UdpDriver, open_udp
from ..ddp import DDP_PORT, ddp_sender
from .api import Config, Info, State
from .setup import Setup, hardware_id

HTTP_PORT = 80

# No fade, and no echo to the other WLEDs in its sync group.
_QUIETLY = {"tt": 0, "udpn": {"nn": True}}
# By then it has been sent several frames, even of a still picture.
_SURELY_LIVE_S = 3.0

type Send = Callable[[bytearray], object]


def painter(setup: Setup, send_packet: Send) -> Callable[[memoryview], None]:
    """Return what sends a frame so that each pixel lands on its own LED."""
    hardware, order = setup.hardware, setup.wire_order()
    led_size = 4 if hardware.rgbw else 3
    led_count = hardware.shape.led_count if order is None else len(order)
    # Pixels are sent early or late by as much as the firmware will shift them.
    lost, lead = min(max(setup.shift, 0), led_count), max(-setup.shift, 0)
    send = ddp_sender(send_packet, led_count - lost, rgbw=hardware.rgbw, first_led=lead)
    black = bytes(led_size)

    def paint(frame: memoryview) -> None:
        if order is not None:
            cells = np.frombuffer(bytes(frame) + black, np.uint8).reshape(-1, led_size)
            frame = cells.take(order, axis=0).ravel().data
        send(frame[lost * led_size :] if lost else frame)

    return paint


def _live_source(info: Info) -> str:
    return schema.tidy_name(" from ".join(filter(None, (info.live_protocol, info.live_source))))


class Wled(UdpDriver):
    """A WLED controller, whose LEDs, matrix, segments and gamma are read from the device.

    WLEDs are discovered, and followed by their MAC address to a new IP address. A setting that you
    change in WLED is noticed within 10 s, and one that spoils the picture shows as a warning.
    WLED's own brightness still dims the picture unless its "Force max brightness" is on. With "Use
    main segment only", the device is that segment and the others keep their own effects. If the
    matrix has a `ledmap.json`, leave "Respect LED maps" on.

    Off switches WLED off, so it stays dark without the engine. Release brings its own effect back,
    on or off as it was found, and after a crash a lit WLED returns to that effect in 2.5 s. While
    Hyperion or another source streams to it, it is reported as contested.
    """

    id = "wled"
    label = "WLED"
    vendor = "WLED"
    protocol = "ddp"
    checked_against = "A stand-in written from WLED's source, which the `wled` library can read"
    answers = True
    check_s = 10.0
    mdns_service = "_wled._tcp.local."
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its HTTP port", HTTP_PORT): schema.PORT,
    }

    _setup: Setup
    _opened_at = math.inf
    _is_lit = False
    # One that was off all along is lit by live data. One that is switched off meanwhile is not.
    _was_on = False
    _other_source: str | None = None

    @classmethod
    def from_mdns(cls, announcement: Announcement) -> Found:
        config = {"host": announcement.host, "port": announcement.port}
        return Found(cls.id, announcement.name, hardware_id(announcement.properties["mac"]), config)

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> list[Found]:
        if host is None:
            return []
        config = {"host": host, "port": port or HTTP_PORT}
        info = await cls(config)._request("json/info", Info)
        return [Found(cls.id, info.name, hardware_id(info.mac) or host, config)]

    @property
    def stream_port(self) -> int:
        return DDP_PORT

    async def describe(self) -> Hardware:
        # One request at a time: the firmware has one buffer for JSON.
        info = await self._request("json/info", Info)
        state = await self._request("json/state", State)
        setup = Setup(info, state, await self._file("json/cfg", Config) or Config())
        if setup.is_unmapped:
            setup = Setup(info, state, setup.config, await self._file("2d-gaps.json", list[int]))
        hardware = setup.hardware
        self._setup, self.warnings = setup, list(setup.warnings())
        self._other_source = self.rival = await self._find_other_source(setup)
        return hardware

    async def check(self, known: Hardware) -> Hardware:
        before = self._setup
        if (hardware := await self.describe()) != known:
            return hardware
        setup, main = self._setup, self._setup.live_segment
        self._paint = painter(setup, self.send_packet)
        if setup.info.uptime < before.info.uptime:
            self._was_on = False
            await self.set_dark(not self._is_lit)
        elif self._is_lit and ((self._was_on and not setup.state.on) or (main and not main.on)):
            self.rival = self.rival or "it was switched off in WLED; switch it on there"
        elif setup.info.live is False and time.monotonic() - self._opened_at > _SURELY_LIVE_S:
            self.warnings.append(f"its frames do not arrive; let UDP port {DDP_PORT} through")
        self._was_on |= setup.state.on
        return hardware

    async def wiring(self) -> list[int] | None:
        await self.describe()
        setup = self._setup
        if setup.info.leds.matrix:
            setup = replace(setup, gaps=await self._file("2d-gaps.json", list[int]))
        page = f"ledmap{setup.state.ledmap or ''}.json"
        is_mapped = setup.config.interfaces.live.maps_leds
        return setup.wiring(await self._file(page, msgspec.Raw) if is_mapped else None)

    async def read_state(self) -> Json:
        return self._power(on=(self._setup.live_segment or self._setup.state).on)

    async def open(self, hardware: Hardware) -> None:
        await super().open(hardware)
        self._paint, self._opened_at = painter(self._setup, self.send_packet), time.monotonic()
        self._was_on |= self._setup.state.on

    def send(self, frame: memoryview) -> None:
        self._paint(frame)

    async def set_dark(self, dark: bool) -> None:
        await self._post(self._power(on=not dark))
        self._is_lit, self.rival = not dark, self._other_source
        self._was_on |= self._setup.live_segment is None

    async def release(self, found: Json) -> None:
        await self._post({"live": False} | self._power(on=True) | found)

    async def find_holder(self) -> str | None:
        info = await self._request("json/info", Info)
        return (_live_source(info) or "another program") if info.live else "its own firmware"

    def _power(self, *, on: bool) -> Json:
        main = self._setup.live_segment
        return {"seg": [{"id": main.id, "on": on}]} if main else {"on": on}

    async def _find_other_source(self, setup: Setup) -> str | None:
        info = setup.info
        if setup.state.live_override:
            return "WLED is set to override live data; end the override in its app"
        if not info.live or not (info.live_protocol or info.live_source):
            return None
        if info.live_protocol in ("DDP", ""):
            with await open_udp(self.config["host"], DDP_PORT) as route:
                ours, its = route.getsockname()[0], route.getpeername()[0]
            # From another network, such as a container's, our frames come under another address.
            if info.live_source in (ours, "") or ours.partition(".")[0] != its.partition(".")[0]:
                return None
        return f"it also gets {_live_source(info)}; stop that, or release the device"

    async def _file[T](self, page: str, reply_type: type[T]) -> T | None:
        with suppress(RefusedError):  # It has never been saved.
            return await self._request(page, reply_type)
        return None

    async def _post(self, state: Json) -> None:
        await self._request("json/state", object, state | _QUIETLY)

    async def _request[T](self, page: str, reply_type: type[T], body: object = None) -> T:
        return await request_json(f"http://{self.address}/{page}", reply_type, body)
