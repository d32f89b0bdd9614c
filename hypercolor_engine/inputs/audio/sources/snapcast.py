"""A Snapcast client that plays to the lights."""

import asyncio
import hashlib
import platform
import struct
import time
from collections import deque
from contextlib import closing
from typing import Any, NamedTuple

import msgspec

from .... import __version__
from ....color.spaces import Floats
from ..sizes import SAMPLE_RATE
from . import matroska
from .blocks import AudioError, Blocks
from .ffmpeg import Decoder
from .group import CONNECT_S, MOST_CHUNKS, Member, Playout

PORT = 1704
# Type, ID, the ID that it answers, when it was sent, when it was received, and size.
_HEADER = struct.Struct("<HHHii8xI")
_TIME = struct.Struct("<ii")
_CODEC, _CHUNK, _SETTINGS, _CLOCK, _HELLO, _ERROR = 1, 2, 3, 4, 5, 8
_LARGEST_MESSAGE = 1 << 20
_CLOCK_SAMPLES = 20
# After a longer break in the stream, decoding starts afresh and not from all that silence.
_LONGEST_GAP_S = 1.0
_DECODING = (
    *("-protocol_whitelist", "pipe", "-probesize", "32", "-analyzeduration", "1"),
    *("-f", "matroska", "-i", "pipe:0"),
    # Pads and trims, so that the count of samples follows the timestamps.
    *("-af", "aresample=async=1:min_hard_comp=0.02:first_pts=0"),
)


class _Settings(msgspec.Struct, rename="camel"):
    buffer_ms: int = 1000
    latency: int = 0


class _Codec(NamedTuple):
    name: str
    header: bytes


class _Chunk(NamedTuple):
    """Encoded audio, and the server's time when it was recorded."""

    codec: _Codec
    recorded_at: float
    data: bytes


class SnapcastMember(Member):
    """Keeps the chunks that are still to be played. They are decoded only for a listener."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.chunks: deque[_Chunk] = deque(maxlen=MOST_CHUNKS)
        self._codec: _Codec | None = None
        self._settings = _Settings()
        # Each is a round trip, and how far the server's clock is ahead.
        self._clock: deque[tuple[float, float]] = deque(maxlen=_CLOCK_SAMPLES)
        self._server_ahead_s = 0.0

    def play_time(self, recorded_at: float) -> float:
        """Return when, on this machine's clock, the speakers play what was recorded then."""
        buffer_s = (self._settings.buffer_ms - self._settings.latency) / 1000
        return recorded_at + buffer_s - self._server_ahead_s

    def blocks(self) -> Blocks:
        with closing(_Player(self)) as player:
            yield from self.play(player.take, player.is_coming)

    async def attend(self, key: bytes) -> None:
        self._codec = None
        self._clock.clear()
        self.chunks.clear()
        async with asyncio.timeout(CONNECT_S):
            reader, writer = await asyncio.open_connection(self.choice.source, self.choice.port)
        with closing(writer):
            writer.write(_message(_HELLO, self._hello(key)))
            asking = asyncio.create_task(self._ask_the_time(writer))
            try:
                while True:
                    await self._receive(reader)
            except asyncio.IncompleteReadError:
                raise AudioError("the server has gone away") from None
            except (struct.error, msgspec.MsgspecError, UnicodeError):
                raise AudioError("it is not a Snapcast server") from None
            finally:
                asking.cancel()

    def _hello(self, key: bytes) -> bytes:
        hello = {
            "ID": f"hypercolor-{hashlib.sha256(key).hexdigest()[:12]}",
            "HostName": self.choice.player,
            "ClientName": "Hypercolor",
            "Version": __version__,
            "OS": platform.system(),
            "Arch": platform.machine(),
            "MAC": "00:00:00:00:00:00",
            "Instance": 1,
            "SnapStreamProtocolVersion": 2,
        }
        text = msgspec.json.encode(hello)
        return len(text).to_bytes(4, "little") + text

    async def _ask_the_time(self, writer: asyncio.StreamWriter) -> None:
        while not writer.is_closing():
            writer.write(_message(_CLOCK, bytes(_TIME.size)))
            await asyncio.sleep(1 if len(self._clock) > _CLOCK_SAMPLES // 4 else 0.1)

    async def _receive(self, reader: asyncio.StreamReader) -> None:
        # The server tells the time every second, so a long hush means that it is gone.
        async with asyncio.timeout(CONNECT_S):
            kind, _, _, *sent, size = _HEADER.unpack(await reader.readexactly(_HEADER.size))
            if size > _LARGEST_MESSAGE:
                raise AudioError("it is not a Snapcast server")
            body = await reader.readexactly(size)
        if kind == _CHUNK and self._codec:
            self._keep(_Chunk(self._codec, _seconds(*_TIME.unpack_from(body)), body[12:]))
        elif kind == _CLOCK:
            there, back = _seconds(*_TIME.unpack_from(body)), time.monotonic() - _seconds(*sent)
            self._clock.append((there + back, (there - back) / 2))
            _, self._server_ahead_s = min(self._clock)
            if len(self._clock) == 1:
                self.joined()
        elif kind == _SETTINGS:
            self._settings = msgspec.json.decode(body[4:], type=_Settings)
        elif kind == _CODEC:
            end = 4 + int.from_bytes(body[:4], "little")
            name = body[4:end].decode()
            # A stream without a codec is one that the server does not send.
            header = None if name == "null" else matroska.header(name, body[end + 4 :])
            self._codec = _Codec(name, header) if header else None
        elif kind == _ERROR:
            raise AudioError("the server asks for a password, which is not supported")

    def _keep(self, chunk: _Chunk) -> None:
        self.chunks.append(chunk)
        past = time.monotonic() - 0.1
        try:
            while self._clock and self.play_time(self.chunks[0].recorded_at) < past:
                self.chunks.popleft()
        except IndexError:
            pass  # A listener has taken them.


class _Player:
    """Decodes a member's chunks for as long as something listens."""

    def __init__(self, member: SnapcastMember) -> None:
        self._member, self._playout = member, Playout()
        self._decoder: Decoder | None = None
        self._last: _Chunk | None = None
        self._began_at = self._decoded_s = 0.0

    def is_coming(self) -> bool:
        last = self._last
        return last is not None and self._member.play_time(last.recorded_at) > time.monotonic()

    def take(self, start: float) -> Floats | None:
        member = self._member
        while member.is_joined and member.chunks:
            try:
                self._decode(member.chunks.popleft())
            except IndexError:
                break
        try:
            while self._decoder and (samples := self._decoder.read(0)) is not None:
                self._playout.add(member.play_time(self._began_at + self._decoded_s), samples)
                self._decoded_s += len(samples) / SAMPLE_RATE
        except EOFError:
            raise AudioError(f"ffmpeg cannot decode what {member.choice.name} sends") from None
        return self._playout.take(start)

    def close(self) -> None:
        if self._decoder:
            self._decoder.close()

    def _decode(self, chunk: _Chunk) -> None:
        last, self._last = self._last, chunk
        step_s = chunk.recorded_at - last.recorded_at if last and last.codec is chunk.codec else -1
        if not self._decoder or not 0 <= step_s < _LONGEST_GAP_S:
            self.close()
            self._decoder = Decoder(*_DECODING)
            self._decoder.write(chunk.codec.header)
            self._began_at, self._decoded_s = chunk.recorded_at, 0.0
        at_s = chunk.recorded_at - self._began_at
        self._decoder.write(matroska.cluster(chunk.codec.name, at_s, chunk.data))


def _seconds(whole: int, microseconds: int) -> float:
    return whole + microseconds / 1e6


def _message(kind: int, body: bytes) -> bytes:
    sent = divmod(time.monotonic_ns() // 1000, 1_000_000)
    return _HEADER.pack(kind, 0, 0, *sent, len(body)) + body
