"""Govee's LAN messages, each `{"msg": {"cmd": ..., "data": ...}}` in one UDP packet.

The command `razer`, which Govee does not document, carries bytes in Base64: BB, the data's length
as a big-endian u16, an opcode, the data, and the XOR of all that.
"""

from base64 import b64encode
from typing import Annotated, ClassVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ....model.errors import Json

_SEGMENT_FRAME, _SEGMENT_MODE = 0xB0, 0xB1

type _Byte = Annotated[int, Meta(ge=0, le=255)]


class Scan(Struct, rename="camel"):
    """Who a lamp is."""

    command: ClassVar[str] = "scan"
    question: ClassVar[Json] = {"account_topic": "reserve"}
    port: ClassVar[int] = 4001

    device: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z:]{4,64}\Z")]
    sku: str = ""
    wifi_version_soft: str = ""

    @property
    def hardware_id(self) -> str:
        return self.device.replace(":", "").lower()


class _Color(Struct):
    r: _Byte
    g: _Byte
    b: _Byte


class Status(Struct, rename="camel"):
    """What a lamp shows, unless that is a scene."""

    command: ClassVar[str] = "devStatus"
    question: ClassVar[Json] = {}
    port: ClassVar[int] = 4003

    on_off: int
    brightness: int
    color: _Color | None = None
    color_tem_in_kelvin: int = 0


class _Message(Struct):
    cmd: str
    data: Json


class _Packet(Struct):
    msg: _Message


def read[T: Scan | Status](packet: bytes, kind: type[T]) -> T | None:
    """Return the answer in a packet, if it is one of this kind."""
    try:
        answer = msgspec.json.decode(packet, type=_Packet).msg
        return msgspec.convert(answer.data, kind) if answer.cmd == kind.command else None
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def message(command: str, **data: object) -> bytes:
    """Return a command's packet."""
    return msgspec.json.encode({"msg": {"cmd": command, "data": data}})


def whole_lamp(red: int, green: int, blue: int, kelvin: int = 0) -> bytes:
    """Return the command for one colour, or for a white if `kelvin` is given."""
    return message("colorwc", color={"r": red, "g": green, "b": blue}, colorTemInKelvin=kelvin)


def segment_mode(*, on: bool) -> bytes:
    """Return the command that makes a lamp take frames of segments, or stop taking them."""
    return _razer(_SEGMENT_MODE, bytes([on]))


def segment_frame(frame: memoryview, *, stretch: bool) -> bytes:
    """Return the command for a colour in each segment."""
    return _razer(_SEGMENT_FRAME, bytes([stretch, len(frame) // 3]) + frame)


def _razer(opcode: int, data: bytes) -> bytes:
    body = b"\xbb" + len(data).to_bytes(2) + bytes([opcode]) + data
    checksum = np.bitwise_xor.reduce(np.frombuffer(body, np.uint8))
    return message("razer", pt=b64encode(body + bytes([checksum])).decode())
