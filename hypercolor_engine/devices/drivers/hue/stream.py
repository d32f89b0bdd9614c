"""The entertainment stream: HueStream 2 messages, inside DTLS with a pre-shared key.

A message is `HueStream`, the version, a sequence number, the colour space, the area's ID as text,
and up to 20 channels of one ID byte and three big-endian u16.

The handshake and the encryption are hue-entertainment's. Its public streamer reports success with a
wrong key, waits 3 s for a packet that does not come, and queues stale frames on a thread of its
own, so this uses the connection beneath it. That is private, which is why the version is pinned.
"""

import logging
from itertools import batched
from typing import Any
from uuid import UUID

import numpy as np

from ...driver import DeviceError

STREAM_PORT = 2100

_PREAMBLE = b"HueStream\x02\x00" + bytes(5)
_CHANNELS_A_MESSAGE = 20
_FLIGHT_S = 2.0
_RECORD_HEADER_BYTES = 13
_CHANGE_CIPHER_SPEC, _ALERT = 20, 21


class ChannelEncoder:
    """Makes the messages for one area. Bridges ignore the sequence number, which stays 0."""

    def __init__(self, area_id: UUID, channel_ids: list[int]) -> None:
        self.area = (area_id, channel_ids)
        self._header = _PREAMBLE + str(area_id).encode()
        self._table = np.zeros((len(channel_ids), 7), np.uint8)
        self._table[:, 0] = channel_ids
        rows = batched(range(len(channel_ids)), _CHANNELS_A_MESSAGE)
        self._parts = [self._table[each[0] : each[-1] + 1] for each in rows]

    def encode(self, frame: memoryview) -> list[bytes]:
        # A byte twice over is the same share of 65535 as it is of 255.
        self._table[:, 1:] = np.frombuffer(frame, np.uint8).repeat(2).reshape(-1, 6)
        return [self._header + part.tobytes() for part in self._parts]


def _record_types(datagram: bytes) -> set[int]:
    types, at = set(), 0
    while header := datagram[at : at + _RECORD_HEADER_BYTES]:
        types.add(header[0])
        at += _RECORD_HEADER_BYTES + int.from_bytes(header[-2:])
    return types


def load_library() -> Any:
    """Return the library's connection class. The first call blocks."""
    from hue_entertainment import dtls

    dtls.LOGGER.setLevel(logging.ERROR)  # The link logs an outage, once.
    return dtls._DtlsConnection


class Stream:
    """One DTLS session."""

    def __init__(self, host: str, identity: str, key: str) -> None:
        """Shake hands, which blocks. A bridge only changes its cipher if the key is right."""
        self._connection = load_library()(host, STREAM_PORT, identity, bytes.fromhex(key))
        self._connection._recv = self._receive
        self._heard: set[int] = set()
        try:
            self._connection.handshake()
        except (OSError, IndexError) as error:
            self.close()
            advice = f"check that nothing blocks UDP port {STREAM_PORT}"
            raise DeviceError(f"the bridge did not open its stream ({error})", advice) from None
        self._connection._sock.setblocking(False)
        self.is_accepted = _CHANGE_CIPHER_SPEC in self._heard and _ALERT not in self._heard

    def send(self, messages: list[bytes]) -> None:
        for message in messages:
            self._connection.send(message)

    def close(self) -> None:
        self._connection.close()

    def _receive(self) -> bytes:
        if self._heard & {_CHANGE_CIPHER_SPEC, _ALERT}:
            raise TimeoutError("it broke off")  # The verdict is in; the library would wait on.
        self._connection._sock.settimeout(_FLIGHT_S)
        datagram: bytes = self._connection._sock.recv(4096)
        self._heard |= _record_types(datagram)
        return datagram
