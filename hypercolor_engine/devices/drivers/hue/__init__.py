"""Philips Hue Entertainment.

A bridge has one stream, which we hold only while the area is lit and no other app has it. When a
stream ends, lamps may go back to what they showed before it, so off is also set on each light.
Clients differ on the DTLS identity, which is the user name or the application ID: both are tried.
"""

import asyncio
import threading
import time
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import replace

from ....color.spaces import GAMMA
from ....model import schema
from ....model.addresses import host_and_port
from ....model.devices import Hardware
from ....model.errors import Json
from ....model.layout import ASPECT, Custom, Xy
from ...driver import (
    HOST_SETTING,
    Announcement,
    ChoiceNeededError,
    DeviceError,
    Driver,
    Found,
    NotPairedError,
    Secrets,
)
from .bridge import Area, Bridge
from .stream import ChannelEncoder, Stream, load_library

_SEEN_FROM_THE_SOFA = ("screen", "monitor")
_OFF = {"on": {"on": False}}
# Each try takes the lamps from their scene and keeps other apps out, so failing ones are spaced.
_QUICK_TRIES, _TRY_AGAIN_S = 2, 30.0


def _chosen(areas: list[Area], name: str | None) -> Area:
    if not areas:
        raise DeviceError("the bridge has no entertainment area", "make one in the Hue app")
    matches = [each for each in areas if name is None or each.name.casefold() == name.casefold()]
    if len(matches) != 1:
        count = "several entertainment areas" if matches else "no entertainment area"
        problem = f"the bridge has {count}" + (f" named {name!r}" if name else "")
        if name and matches:
            raise DeviceError(problem, "rename one in the Hue app")
        raise ChoiceNeededError(problem, "area", sorted(each.name for each in areas))
    if not matches[0].channels:
        raise DeviceError(f"the area {matches[0].name!r} has no lights", "add some in the Hue app")
    return matches[0]


def _shape(area: Area) -> Custom:
    def unit(coordinate: float) -> float:
        return round(min(max((coordinate + 1) / 2, 0), 1), 4)

    is_upright = area.configuration_type in _SEEN_FROM_THE_SOFA
    places = (channel.position for channel in area.channels)
    return Custom(tuple(Xy(unit(at.x), unit(-at.z if is_upright else -at.y)) for at in places))


class Hue(Driver):
    """One entertainment area of a Philips Hue bridge.

    Make the area in the Hue app first. Its lamps, and each part of a gradient lamp, are placed as
    they are there: seen from the sofa in a TV or monitor area, and from above in any other. A
    bridge streams to one area at a time, so it is added once. While another app is syncing,
    Hypercolor says so and waits.

    Off ends the stream and switches the lights off, which takes about a second; switches and apps
    can then use them as usual. Release brings back what they showed when they were taken. If the
    engine stops while they are lit, the bridge ends the stream after about 10 seconds.
    """

    id = "hue"
    label = "Philips Hue"
    vendor = "Philips Hue"
    transport = "network"
    protocol = "hue-entertainment"
    checked_against = "A bridge written from aiohue's models, and python-mbedtls as its DTLS server"
    answers = True
    check_s = 3.0
    max_fps = 30
    mdns_service = "_hue._tcp.local."
    pairing = "Press the round button on the Hue bridge."
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its HTTPS port", 443): schema.PORT,
        schema.optional("area", "The entertainment area's name, if there are several"): schema.NAME,
    }
    # By address, so that trying again with the right area needs no second press and no second key.
    _unused_keys: ClassVar[dict[str, dict[str, str]]] = {}

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._bridge = Bridge(self.address, self.secrets)
        self._encoder: ChannelEncoder | None = None
        self._stream: Stream | None = None
        self._messages: list[bytes] = []
        self._sending = threading.Lock()  # Two records must never share a nonce.
        self._is_lit = False
        # The lights that we have lit, and so have to switch off.
        self._taken: list[str] = []
        self._failed_tries: list[tuple[float, DeviceError]] = []

    @classmethod
    def from_mdns(cls, announcement: Announcement) -> Found:
        config = {"host": announcement.host, "port": announcement.port}
        return Found(cls.id, announcement.name, announcement.properties["bridgeid"].lower(), config)

    @property
    def address(self) -> str:
        return host_and_port(self.config["host"], self.config["port"])

    async def pair(self) -> dict[str, str]:
        await self._bridge.identify()
        keys = self._unused_keys.pop(self.address, None) or await self._bridge.pair()
        self.secrets, self._bridge = keys, Bridge(self.address, keys)
        areas = await self._bridge.areas()
        self._unused_keys[self.address] = keys
        # Naming the only area keeps it chosen when a second one is made.
        self.config = self.config | {"area": _chosen(areas, self.config.get("area")).name}
        return self._unused_keys.pop(self.address)

    async def describe(self) -> Hardware:
        identity = await self._bridge.identify()
        await self._bridge.sign_in()
        await self._look()
        bridge_id, firmware = identity.bridgeid.lower(), identity.swversion
        return self._with_area(
            Hardware(hardware_id=bridge_id, firmware=firmware, gamma=GAMMA, proportion=ASPECT)
        )

    async def check(self, known: Hardware) -> Hardware:
        await self._look()
        if self._encoder and self._encoder.area != (self._area.id, self._area.channel_ids):
            raise DeviceError("its area has changed")
        if self._is_lit:
            await self._keep_streaming()
        return self._with_area(known)

    async def read_state(self) -> Json:
        return await self._bridge.lights(self._area)

    async def open(self, hardware: Hardware) -> None:
        await asyncio.to_thread(load_library)
        self._encoder = ChannelEncoder(self._area.id, self._area.channel_ids)

    def send(self, frame: memoryview) -> None:
        if encoder := self._encoder:
            self._messages = encoder.encode(frame)
            self._send_latest()

    async def set_dark(self, dark: bool) -> None:
        self._is_lit = not dark
        if not dark:
            await self._look()
            await self._keep_streaming()
        elif self._taken or self._our_areas:
            await self._switch_off()

    async def release(self, found: Json) -> None:
        await self._bridge.sign_in()
        await self._look_at_streams()
        await self._stop_streaming()
        if not self.rival:
            await self._bridge.set_lights(found)
        self._taken = []

    async def close(self) -> None:
        self._encoder, self._messages, self._is_lit = None, [], False
        self._hang_up()

    def _with_area(self, hardware: Hardware) -> Hardware:
        return replace(hardware, shape=_shape(self._area), name=self._area.name)

    async def _look(self) -> None:
        self._area = _chosen(await self._look_at_streams(), self.config.get("area"))

    async def _look_at_streams(self) -> list[Area]:
        areas = await self._bridge.areas()
        self._our_areas = [each for each in areas if self._bridge.is_ours(each)]
        theirs = [each for each in areas if each.status == "active" and each not in self._our_areas]
        self.rival = f"another app is syncing the area {theirs[0].name!r}" if theirs else None
        if not self._our_areas:
            self._hang_up()
        return areas

    async def _keep_streaming(self) -> None:
        if self._stream or self.rival:
            return
        if len(self._failed_tries) >= _QUICK_TRIES:
            failed_at, failure = self._failed_tries[-1]
            if time.monotonic() < failed_at + _TRY_AGAIN_S:
                raise failure.with_traceback(None)
        self._taken = list(await self._bridge.lights(self._area))
        try:
            self._stream = await self._connect()
        except DeviceError:
            with suppress(DeviceError):
                await self._look_at_streams()
                await self._stop_streaming()
            if self.rival:
                return  # It started a moment before us.
            raise
        self._failed_tries = []
        self._send_latest()

    async def _connect(self) -> Stream:
        host, key = self.config["host"], self.secrets["clientkey"]
        failure: DeviceError = NotPairedError("the bridge does not accept the key for its stream")
        for identity in self.secrets["username"], self._bridge.application_id:
            await self._stop_streaming()  # A bridge keeps to its old session until then.
            await self._bridge.set_streaming(self._area, True)
            self._our_areas = [self._area]
            try:
                stream = await asyncio.to_thread(Stream, host, identity, key)
            except DeviceError as error:
                failure = error
                break
            if stream.is_accepted:
                return stream
            stream.close()
        self._failed_tries = [*self._failed_tries[-1:], (time.monotonic(), failure)]
        raise failure

    async def _switch_off(self) -> None:
        await self._look_at_streams()
        if not self.rival:
            off = dict.fromkeys(self._taken or await self._bridge.lights(self._area), _OFF)
            self._taken = list(off)
            if self._our_areas:
                # First, so that they do not flash; again after, as streaming lamps may not listen.
                await self._bridge.set_lights(off)
                await self._stop_streaming()
            await self._bridge.set_lights(off)
        self._taken = []

    async def _stop_streaming(self) -> None:
        self._hang_up()
        for area in self._our_areas:
            await self._bridge.set_streaming(area, False)
        self._our_areas = []

    def _send_latest(self) -> None:
        with self._sending:
            if self._stream:
                self._stream.send(self._messages)

    def _hang_up(self) -> None:
        with self._sending:
            if self._stream:
                self._stream.close()
            self._stream = None
