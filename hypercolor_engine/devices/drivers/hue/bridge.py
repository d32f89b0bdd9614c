"""A Hue bridge's HTTPS API: pairing, entertainment areas and the lights in them."""

import asyncio
from collections.abc import Mapping
from itertools import batched
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct

from ....model import schema
from ....model.errors import Json
from ...driver import DeviceError, NotPairedError, Secrets
from ...http import STRUCK_KEY, RefusedError, request_json

_AREAS = "entertainment_configuration"
_FIRST_FIRMWARE = 1948086000
_BUTTON_NOT_PRESSED = 101
_GONE = 404
# A bridge refuses more requests than this at one time.
_AT_ONCE = 3


class Identity(Struct):
    """What a bridge tells anyone."""

    bridgeid: Annotated[str, Meta(pattern=r"\A[0-9A-Fa-f]{12,32}\Z")]
    swversion: Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]


class _Keys(Struct):
    username: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{8,128}\Z")]
    clientkey: Annotated[str, Meta(pattern=r"\A([0-9A-Fa-f]{2}){8,64}\Z")]


class _Fault(Struct):
    type: int


class _Pairing(Struct):
    success: _Keys | None = None
    error: _Fault | None = None


class _Reference(Struct):
    rid: str


class _Member(Struct):
    service: _Reference


class _Position(Struct):
    """From -1 to 1: left to right, back of the room to its front, and floor to ceiling."""

    x: float
    y: float
    z: float


class _Channel(Struct):
    channel_id: Annotated[int, Meta(ge=0, le=255)]
    position: _Position
    members: list[_Member] = []


class _Metadata(Struct):
    name: str


class Area(Struct):
    """An entertainment area. A channel is a lamp, or a part of a gradient lamp."""

    id: UUID
    metadata: _Metadata
    channels: Annotated[list[_Channel], Meta(max_length=256)]
    status: str
    configuration_type: str = ""
    active_streamer: _Reference | None = None

    @property
    def name(self) -> str:
        return schema.tidy_name(self.metadata.name) or str(self.id)

    @property
    def channel_ids(self) -> list[int]:
        return [channel.channel_id for channel in self.channels]


class _Renderer(Struct):
    id: str
    owner: _Reference
    renderer_reference: _Reference | None = None


class _Light(Struct):
    id: UUID
    owner: _Reference
    on: dict[str, bool]
    dimming: dict[str, Any] = {}
    color: dict[str, Any] = {}
    color_temperature: dict[str, Any] = {}
    gradient: dict[str, Any] = {}

    def restoring(self) -> Json:
        """Return the request that brings back what it shows now."""
        state: Json = {"on": {"on": self.on["on"]}}
        if not self.on["on"]:
            return state
        if brightness := self.dimming.get("brightness"):
            state["dimming"] = {"brightness": brightness}
        if points := self.gradient.get("points"):
            return state | {"gradient": {"points": points}}
        if self.color_temperature.get("mirek_valid"):
            return state | {"color_temperature": {"mirek": self.color_temperature["mirek"]}}
        return state | ({"color": {"xy": self.color["xy"]}} if "xy" in self.color else {})


class _Listing[T](Struct):
    data: list[T]


class Bridge:
    """One bridge, as seen with one pair of keys."""

    def __init__(self, address: str, secrets: Secrets) -> None:
        self._address, self._secrets = address, secrets
        self.application_id = ""

    async def identify(self) -> Identity:
        identity = await self._request("api/config", Identity)
        if int(identity.swversion) < _FIRST_FIRMWARE:
            advice = "update it in the Hue app; the first, round bridge cannot stream"
            raise DeviceError(f"its firmware, {identity.swversion}, is too old", advice)
        return identity

    async def pair(self) -> dict[str, str]:
        request = {"devicetype": "hypercolor#engine", "generateclientkey": True}
        match await self._request("api", list[_Pairing], request):
            case [_Pairing(success=_Keys() as keys), *_]:
                return {"username": keys.username, "clientkey": keys.clientkey}
            case [_Pairing(error=_Fault(type=code)), *_] if code == _BUTTON_NOT_PRESSED:
                raise NotPairedError("its button has not been pressed")
        raise DeviceError("the bridge gave no key")

    async def sign_in(self) -> None:
        """Learn the name under which the bridge lists our streams."""
        headers: dict[str, str] = {}
        await self._request("auth/v1", object, reply_headers=headers)
        self.application_id = headers["hue-application-id"]

    def is_ours(self, area: Area) -> bool:
        """Tell whether the area is being streamed to with our keys."""
        streamer = area.active_streamer.rid if area.active_streamer else None
        return area.status == "active" and streamer in (self.application_id, STRUCK_KEY)

    async def areas(self) -> list[Area]:
        return (await self._request(f"clip/v2/resource/{_AREAS}", _Listing[Area])).data

    async def set_streaming(self, area: Area, streaming: bool) -> None:
        await self._put(f"{_AREAS}/{area.id}", {"action": "start" if streaming else "stop"})

    async def lights(self, area: Area) -> dict[str, Json]:
        """Return each light of the area, with the request that brings back what it shows now."""
        members = {member.service.rid for channel in area.channels for member in channel.members}
        renderers = await self._request("clip/v2/resource/entertainment", _Listing[_Renderer])
        # Older firmware only names the device that a light belongs to.
        wanted = {
            (each.renderer_reference or each.owner).rid
            for each in renderers.data
            if each.id in members
        }
        lights = await self._request("clip/v2/resource/light", _Listing[_Light])
        return {
            str(light.id): light.restoring()
            for light in lights.data
            if wanted & {str(light.id), light.owner.rid}
        }

    async def set_lights(self, states: Mapping[str, Json]) -> None:
        async def set_light(light_id: str) -> None:
            try:
                await self._put(f"light/{light_id}", states[light_id])
            except RefusedError as error:
                if error.status != _GONE:
                    raise

        for batch in batched(states, _AT_ONCE):
            await asyncio.gather(*map(set_light, batch))

    async def _put(self, resource: str, body: Json) -> None:
        await self._request(f"clip/v2/resource/{resource}", object, body, method="PUT")

    async def _request[T](self, path: str, reply: type[T], body: object = None, **more: Any) -> T:
        key, url = self._secrets.get("username"), f"https://{self._address}/{path}"
        headers = {"hue-application-key": key} if key else {}
        try:
            return await request_json(
                url, reply, body, headers=headers, keys=self._secrets.values(), **more
            )
        except RefusedError as error:
            if error.blames_key:
                raise NotPairedError("the bridge does not accept Hypercolor's key") from None
            raise
