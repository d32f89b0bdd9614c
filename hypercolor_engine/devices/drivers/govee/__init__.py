"""Govee's LAN API. No command is acknowledged, so those that matter are repeated.

A colour may switch a lamp on, so none is sent while it is dark. Where its answers cannot be heard,
because another program has the port for them, a lamp is driven blind.
"""

import asyncio
import socket
from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from msgspec.structs import astuple, replace

from ....color.spaces import GAMMA
from ....model import schema
from ....model.devices import Hardware
from ....model.errors import Json
from ....model.layout import grid_topology
from ...driver import HOST_SETTING, DeviceError, Found, Secrets
from ...udp import UdpDriver, broadcast_addresses, open_udp
from .mailbox import MAILBOX, PortTakenError
from .messages import Scan, Status, message, read, segment_frame, segment_mode, whole_lamp

_SCAN_GROUP = "239.255.255.250"
_TRIES, _TRY_S = 3, 0.35
_PATIENCE_S = 1.2
_MOST_LAMPS = 1000
# Lamps drop commands that follow each other closely.
_COMMAND_GAP_S = 0.05
_OFF, _ON = message("turn", value=0), message("turn", value=1)
_FULL_BRIGHTNESS = message("brightness", value=100)


async def _survey[T: Scan | Status](
    kind: type[T], host: str | None, patience_s: float = _PATIENCE_S
) -> dict[str, T]:
    """Return the answers of every lamp, or of one as soon as it comes, by IP address."""
    answers: dict[str, T] = {}
    is_done = asyncio.Event()
    targets = [await _ipv4(host)] if host else [_SCAN_GROUP, *broadcast_addresses()]

    def note(packet: bytes, sender: str) -> None:
        is_wanted = sender in targets if host else len(answers) < _MOST_LAMPS
        if is_wanted and (answer := read(packet, kind)):
            answers[sender] = answer
            if host:
                is_done.set()

    async with MAILBOX.listening(note, patience_s) as udp:
        for _ in range(_TRIES):
            for target in targets:
                with suppress(OSError):  # One network that is down must not hide the others.
                    udp.sendto(message(kind.command, **kind.question), (target, kind.port))
            with suppress(TimeoutError):
                await asyncio.wait_for(is_done.wait(), _TRY_S)
                break
    return answers


async def _ipv4(host: str) -> str:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, family=socket.AF_INET)
    return str(found[0][4][0])


def _name(lamp: Scan) -> str:
    return schema.tidy_name(f"Govee {lamp.sku} {lamp.hardware_id[-4:].upper()}")


class Govee(UdpDriver):
    """Govee lamps and strips that have LAN Control, which you switch on in the Govee app.

    The whole lamp shows one colour, 10 times a second. Some models also take a colour for each
    segment, through a command that Govee does not document: set `segments` to try it.

    Off switches the lamp off. Release brings back its colour and brightness, but not a scene, which
    lamps do not report. If the engine stops, the lamp keeps its last colour.

    Lamps answer to UDP port 4002, which Hypercolor holds only for a moment at a time. While another
    program has it, such as Home Assistant's Govee integration, lamps can be added by address and
    lit, but not found, checked or restored.
    """

    id = "govee"
    label = "Govee"
    vendor = "Govee"
    protocol = "govee-lan"
    checked_against = "A lamp written from the LedFx and govee-local-api clients"
    answers = True
    advice = "check its power and its address, and that LAN Control is on in the Govee app"
    max_fps = 10
    repeat_s = 2.0
    settings: ClassVar[schema.Fields] = {
        **HOST_SETTING,
        schema.optional(
            "segments", "How many segments the Govee app shows, to colour each (experimental)"
        ): schema.integer(1, 255),
        schema.optional(
            "stretch",
            "Let it spread the segments over its length; change it if they fit badly",
            True,
        ): schema.BOOLEAN,
    }

    def __init__(self, config: Json, secrets: Secrets | None = None) -> None:
        super().__init__(config, secrets)
        self._is_segmented = config.get("segments", 1) > 1
        self._is_lit = False
        self._packet = b""
        if self._is_segmented:
            self.max_fps, self.repeat_s = 25, 0.0
            self.risk = (
                "Colouring each segment uses a command that Govee does not document. A model that "
                "lacks it may ignore it, flicker, or need unplugging."
            )

    @classmethod
    async def discover(cls, host: str | None, port: int | None) -> Iterable[Found]:
        lamps = (await _survey(Scan, host)).items()
        return [Found(cls.id, _name(lamp), lamp.hardware_id, {"host": at}) for at, lamp in lamps]

    @property
    def stream_port(self) -> int:
        return Status.port

    def declared(self) -> Hardware:
        return Hardware(grid_topology(self.config.get("segments", 1)), gamma=GAMMA)

    async def describe(self) -> Hardware:
        return await self._identified(self.declared(), _PATIENCE_S)

    async def check(self, known: Hardware) -> Hardware:
        hardware = await self._identified(known, 0)
        if self._is_lit and hardware.hardware_id == known.hardware_id:
            status = await self._status(0)
            if status and not (status.on_off and status.brightness == 100):
                await self.set_dark(False)
            elif self._is_segmented:
                await self._tell(segment_mode(on=True))  # No answer shows that it has ended.
        return hardware

    async def read_state(self) -> Json:
        if (status := await self._status(0 if self.warnings else _PATIENCE_S)) is None:
            return {}
        color = [
            *(astuple(status.color) if status.color else (0, 0, 0)),
            status.color_tem_in_kelvin,
        ]
        return {"on": bool(status.on_off), "brightness": status.brightness, "color": color}

    def send(self, frame: memoryview) -> None:
        if self._is_segmented:
            self._packet = segment_frame(frame, stretch=self.config["stretch"])
        else:
            self._packet = whole_lamp(*frame)
        if self._is_lit:
            self.send_packet(self._packet)

    async def set_dark(self, dark: bool) -> None:
        self._is_lit = False
        if dark:
            await self._tell(_OFF, *self._leaving_segments(), _OFF)
            return
        if self._is_segmented:
            await self._tell(_ON, _FULL_BRIGHTNESS)
            await asyncio.sleep(2 * _COMMAND_GAP_S)  # A lamp that is still waking would flicker.
            await self._tell(segment_mode(on=True))
        else:
            # The colour goes first, or the lamp would flash its old one.
            await self._tell(*filter(None, [self._packet]), _ON, _FULL_BRIGHTNESS)
        self._is_lit = True
        if self._packet:
            self.send_packet(self._packet)

    async def release(self, found: Json) -> None:
        commands = self._leaving_segments()
        if found:
            if any(found["color"]):  # A lamp in a scene reports none.
                commands.append(whole_lamp(*found["color"]))
            commands.append(message("brightness", value=min(max(found["brightness"], 1), 100)))
            commands.append(_ON if found["on"] else _OFF)
        await self._tell(*commands, *commands[-1:])

    async def close(self) -> None:
        self._is_lit, self._packet = False, b""
        await super().close()

    def _leaving_segments(self) -> list[bytes]:
        return [segment_mode(on=False)] if self._is_segmented else []

    async def _identified(self, hardware: Hardware, patience_s: float) -> Hardware:
        try:
            lamps = await _survey(Scan, self.config["host"], patience_s)
        except PortTakenError as error:
            self.warnings = [f"{error}; this one is lit without being checked"]
            return hardware
        self.warnings = []
        for lamp in lamps.values():
            firmware = schema.tidy_name(lamp.wifi_version_soft) or None
            return replace(
                hardware, name=_name(lamp), hardware_id=lamp.hardware_id, firmware=firmware
            )
        raise DeviceError(f"{self.config['host']} did not answer as a Govee lamp")

    async def _status(self, patience_s: float) -> Status | None:
        """Some models never answer this."""
        with suppress(PortTakenError):
            return next(
                iter((await _survey(Status, self.config["host"], patience_s)).values()), None
            )
        return None

    async def _tell(self, *commands: bytes) -> None:
        with await open_udp(self.config["host"], self.stream_port) as udp:
            for index, command in enumerate(commands):
                await asyncio.sleep(_COMMAND_GAP_S if index else 0)
                udp.send(command)
