"""Nanoleaf: described through its HTTP API, and painted through "external control" over UDP.

A frame is a count and a record for each panel. In version 2 that is u16 ID, R, G, B, W and a u16
fade in tenths of a second, big-endian. The first Light Panels get version 1, which all their
firmware has: every number is one byte, and a frame count of 1 follows the ID.

The mode has no time-out, and ends without notice when a scene is chosen. Entering it may light the
panels, so it is only entered when they are to be lit. The ID in a controller's announcement is not
in its API, so its identity is its factory name, which is in both.
"""

import re
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, Struct

from ...color.spaces import GAMMA
from ...model import schema
from ...model.devices import Hardware
from ...model.errors import Json
from ...model.layout import Topology, grid_topology
from ..driver import HOST_SETTING, SWITCHED_OFF, Announcement, DeviceError, Found, NotPairedError
from ..http import RefusedError, request_json
from ..positions import fitted_shape
from ..udp import UdpDriver

_API_PORT = 16021
_STREAM_PORTS = {1: 60221, 2: 60222}
_FIRST_LIGHT_PANELS = "NL22"
# The Rhythm module, power supplies, controllers and connectors.
_UNLIT_SHAPES = {1, 5, 12, 16, 19, 20}
_MOST_PANELS = 4096
_HALF_A_PANEL = 50
_FADE_TENTHS = 1

type _Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
type _U16 = Annotated[int, Meta(ge=0, le=0xFFFF)]


class _Reply(Struct, rename="camel"):
    pass


class _Value[T](_Reply):
    value: T


class _Panel(_Reply):
    panel_id: _U16
    x: _Coordinate
    y: _Coordinate
    shape_type: int = 0


class _Layout(_Reply):
    position_data: Annotated[list[_Panel], Meta(max_length=_MOST_PANELS)]


class _PanelLayout(_Reply):
    layout: _Layout
    global_orientation: _Value[_Coordinate] | None = None


class _State(_Reply):
    on: _Value[bool]
    brightness: _Value[int] | None = None
    hue: _Value[int] | None = None
    sat: _Value[int] | None = None
    ct: _Value[int] | None = None
    color_mode: str = ""


class _Effects(_Reply):
    select: str = ""


class _Info(_Reply):
    name: str
    model: str = ""
    firmware_version: str = ""
    state: _State | None = None
    effects: _Effects | None = None
    panel_layout: _PanelLayout | None = None

    @property
    def scene(self) -> str:
        return self.effects.select if self.effects else ""


class _Length(Struct, rename={"count": "numLEDs"}):
    count: Annotated[int, Meta(ge=1, le=_MOST_PANELS)]


class _Token(Struct):
    auth_token: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{8,128}\Z")]


class PanelEncoder:
    """Makes the packets for one set of panels."""

    def __init__(self, panel_ids: list[int], version: int) -> None:
        self.panel_ids = panel_ids
        records = (
            bytes([panel, 1, 0, 0, 0, 0, _FADE_TENTHS])
            if version == 1
            else panel.to_bytes(2) + bytes(4) + _FADE_TENTHS.to_bytes(2)
            for panel in panel_ids
        )
        self._packet = bytearray(len(panel_ids).to_bytes(version) + b"".join(records))
        table = np.frombuffer(self._packet, np.uint8, offset=version).reshape(len(panel_ids), -1)
        self._colors = table[:, 2:5]

    def encode(self, frame: memoryview) -> bytes:
        self._colors[:] = np.frombuffer(frame, np.uint8).reshape(-1, 3)
        return bytes(self._packet)


def _identity(name: str) -> str:
    return re.sub(r"[\W_]", "", schema.tidy_name(name).lower())


def _lit_panels(wall: _PanelLayout) -> tuple[list[int], Topology, float | None]:
    """Return the panels' IDs from left to right, and their shape as the app shows it."""
    panels = [each for each in wall.layout.position_data if each.shape_type not in _UNLIT_SHAPES]
    if not panels:
        raise DeviceError("it reports no panels", "check that they are joined to the controller")
    clockwise = np.radians(wall.global_orientation.value if wall.global_orientation else 0)
    turned = np.array([complex(each.x, each.y) for each in panels]) * np.exp(-1j * clockwise)
    points = np.column_stack([turned.real, turned.imag]).round(1)
    order = np.lexsort((-points[:, 1], points[:, 0]))
    return [panels[index].panel_id for index in order], *fitted_shape(points[order], _HALF_A_PANEL)


class Nanoleaf(UdpDriver):
    """Nanoleaf Light Panels, Canvas, Shapes, Elements and Lines, and Essentials on Wi-Fi.

    Each panel is one LED, placed as in the Nanoleaf app. They take 10 frames a second and fade
    between them. Off switches the controller off, and release brings back its scene and brightness.

    Release it before you choose a scene in the Nanoleaf app, or Hypercolor takes it back within a
    few seconds. The panels have no time-out: if the engine stops, they keep their last picture.
    """

    id = "nanoleaf"
    label = "Nanoleaf"
    vendor = "Nanoleaf"
    protocol = "nanoleaf"
    checked_against = "A controller written from the LedFx, Hyperion, OLA and openHAB clients"
    answers = True
    check_s = 5.0
    connectionless = False
    max_fps = 10
    mdns_service = "_nanoleafapi._tcp.local."
    pairing = (
        "Hold the controller's power button for 5 to 7 seconds, until its lights flash, or choose "
        "Connect to API in the Nanoleaf app."
    )
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional("port", "Its HTTP port", _API_PORT): schema.PORT,
    }

    _encoder: PanelEncoder | None = None
    _stream_port = 0
    _packet = b""
    # What the controller calls our stream, which differs between firmware. None while dark.
    _streaming_as: str | None = None
    _is_streaming = False

    @classmethod
    def from_mdns(cls, announcement: Announcement) -> Found:
        config = {"host": announcement.host, "port": announcement.port}
        return Found(cls.id, announcement.name, _identity(announcement.name), config)

    @property
    def stream_port(self) -> int:
        return self._stream_port

    async def pair(self) -> dict[str, str]:
        return {"token": (await self._call("POST", "new", _Token)).auth_token}

    async def describe(self) -> Hardware:
        info = await self._info()
        if info.panel_layout:
            self._panel_ids, shape, proportion = _lit_panels(info.panel_layout)
        else:
            count = (await self._request("GET", "length", _Length)).count
            self._panel_ids, shape, proportion = list(range(count)), grid_topology(count), None
        is_first = (
            info.model == _FIRST_LIGHT_PANELS and max(*self._panel_ids, shape.led_count) < 256
        )
        self._version = 1 if is_first else 2
        self._follow(info)
        return Hardware(
            shape,
            name=schema.tidy_name(info.name) or None,
            hardware_id=_identity(info.name) or None,
            firmware=schema.tidy_name(info.firmware_version) or None,
            gamma=GAMMA,
            proportion=proportion,
        )

    async def read_state(self) -> Json:
        info = await self._info()
        if (state := info.state) is None:
            return {"scene": info.scene}
        color = (
            {"ct": state.ct} if state.color_mode == "ct" else {"hue": state.hue, "sat": state.sat}
        )
        return {
            "scene": "" if state.color_mode in ("hs", "ct") else info.scene,
            "color": {key: each.value for key, each in color.items() if each},
            "power": {"brightness": state.brightness.value} if state.brightness else {},
            "on": state.on.value,
        }

    async def open(self, hardware: Hardware) -> None:
        self._encoder, self._packet = PanelEncoder(self._panel_ids, self._version), b""

    def send(self, frame: memoryview) -> None:
        if encoder := self._encoder:
            self._packet = encoder.encode(frame)
            if self._is_streaming:
                self.send_packet(self._packet)

    async def set_dark(self, dark: bool) -> None:
        if dark:
            await self._set_state({"on": False})
            await self._stop_streaming()
            return
        await self._stop_streaming()
        version = self._version
        start = {"command": "display", "animType": "extControl", "extControlVersion": f"v{version}"}
        match await self._request("PUT", "effects", object, {"write": start}):
            case {"streamControlPort": int(port)} if 0 < port <= 0xFFFF:
                self._stream_port = port
            case _:
                self._stream_port = _STREAM_PORTS[version]
        await super().open(Hardware())
        self._is_streaming = True
        if self._packet:
            self.send_packet(self._packet)
        await self._set_state({"brightness": 100, "on": True})
        self._streaming_as = (await self._info()).scene

    async def release(self, found: Json) -> None:
        if not await self._select(found.get("scene", "")) and found.get("color"):
            await self._set_state(found["color"])
        await self._set_state(found.get("power", {}) | {"on": found.get("on", True)})

    async def close(self) -> None:
        self._encoder = None
        await self._stop_streaming()

    async def _stop_streaming(self) -> None:
        self._is_streaming, self._streaming_as, self.warnings = False, None, []
        await super().close()

    def _follow(self, info: _Info) -> None:
        """Raise if the stream has to be started again."""
        if self._encoder and self._panel_ids != self._encoder.panel_ids:
            raise DeviceError("its panels have changed")
        if self._streaming_as is None:
            return
        if info.state and not info.state.on.value:
            self.warnings = [SWITCHED_OFF]
        elif info.scene != self._streaming_as:
            raise DeviceError("its own app or a power cut ended the stream")
        else:
            self.warnings = []

    async def _select(self, scene: str) -> bool:
        """Tell whether the scene could be chosen. Names in asterisks are modes, not scenes."""
        if not scene or scene[0] == scene[-1] == "*":
            return False
        try:
            await self._request("PUT", "effects", object, {"select": scene})
        except RefusedError:
            return False  # It has been deleted since.
        return True

    async def _set_state(self, values: Json) -> None:
        """The controller applies them in order, and anything but "on" switches it on."""
        await self._request("PUT", "state", object, {k: {"value": v} for k, v in values.items()})

    async def _info(self) -> _Info:
        return await self._request("GET", "", _Info)

    async def _request[T](self, method: str, page: str, reply: type[T], body: object = None) -> T:
        return await self._call(method, f"{self.secrets.get('token', 'none')}/{page}", reply, body)

    async def _call[T](self, method: str, path: str, reply: type[T], body: object = None) -> T:
        url = f"http://{self.address}/api/v1/{path}"
        try:
            return await request_json(url, reply, body, method=method, keys=self.secrets.values())
        except RefusedError as error:
            if error.blames_key:
                raise NotPairedError("it does not accept Hypercolor's key") from None
            raise
