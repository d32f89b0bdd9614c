"""LIFX's LAN messages: a 36-byte header and a payload, little-endian.

A colour is four u16: hue, saturation, brightness and kelvin.
"""

import struct
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

COLOR_BYTES = 8
EVERY_DEVICE = bytes(6)
ACKNOWLEDGE = 2

# Size, protocol, source, serial number, flags, sequence number and type.
_HEADER = struct.Struct("<HHI6s8xBB8xH2x")
_TO_ONE, _TO_ALL = 0x1400, 0x3400
_SOURCE = int.from_bytes(b"hypc")
_SRGB_WHITE_KELVIN = 6500
_FULL = 0xFFFF


class Kind(IntEnum):
    """The types of message that are sent or read."""

    GET_SERVICE, SERVICE = 2, 3
    GET_FIRMWARE, FIRMWARE = 14, 15
    GET_VERSION, VERSION = 32, 33
    ACKNOWLEDGEMENT = 45
    GET_LIGHT, SET_COLOR, LIGHT = 101, 102, 107
    SET_POWER = 117
    UNHANDLED = 223
    SET_OLD_ZONES, GET_OLD_ZONES, OLD_ZONES = 501, 502, 506
    GET_STRIP_EFFECT, SET_STRIP_EFFECT, STRIP_EFFECT = 507, 508, 509
    SET_ZONES, GET_ZONES, ZONES = 510, 511, 512
    GET_CHAIN, CHAIN = 701, 702
    GET_CELLS, CELLS, SET_CELLS = 707, 711, 715
    GET_TILE_EFFECT, SET_TILE_EFFECT, TILE_EFFECT = 718, 719, 720


class Message(NamedTuple):
    """A message, to or from the device with this serial number."""

    kind: int
    payload: bytes = b""
    serial: bytes = EVERY_DEVICE

    def packet(self, flags: int = 0) -> bytes:
        size = _HEADER.size + len(self.payload)
        protocol = _TO_ALL if self.serial == EVERY_DEVICE else _TO_ONE
        header = _HEADER.pack(size, protocol, _SOURCE, self.serial, flags, 0, self.kind)
        return header + self.payload


def read(packet: bytes) -> Message | None:
    """Return the message in a packet, if it is whole and an answer to us."""
    if len(packet) < _HEADER.size:
        return None
    size, _, source, serial, _, _, kind = _HEADER.unpack_from(packet)
    is_ours = (size, source) == (len(packet), _SOURCE)
    return Message(kind, packet[_HEADER.size :], serial) if is_ours else None


def power(*, on: bool) -> Message:
    """Return the message that switches a light at once."""
    return Message(Kind.SET_POWER, struct.pack("<HI", _FULL * on, 0))


def hsbk(frame: memoryview) -> bytes:
    """Return the colours of an RGB frame."""
    rgb: NDArray[np.float32] = np.frombuffer(frame, np.uint8).reshape(-1, 3).T.astype(np.float32)
    red, green, blue = rgb
    value = np.maximum(np.maximum(red, green), blue)
    chroma = value - np.minimum(np.minimum(red, green), blue)
    around = np.where(value == green, 2 * chroma + blue - red, 4 * chroma + red - green)
    around = np.where(value == red, 6 * chroma + green - blue, around)
    colors = np.full((len(value), 4), _SRGB_WHITE_KELVIN, "<u2")
    # Narrowing to 16 bits drops the whole turn that keeps a reddish purple positive.
    colors[:, 0] = (around / np.maximum(chroma, 1) * (0x10000 / 6) + 0.5).astype(np.uint32)
    colors[:, 1] = chroma / np.maximum(value, 1) * _FULL + 0.5
    colors[:, 2] = value * (_FULL // 255)
    return colors.tobytes()
