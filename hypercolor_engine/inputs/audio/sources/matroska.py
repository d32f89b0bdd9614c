"""Wraps a Snapcast stream as Matroska, so that ffmpeg decodes any codec and keeps its times."""

import struct

from .blocks import AudioError

_OGG_PAGE_HEADER = 27
_XIPH_LACING = 0x02
_KEYFRAME = 0x80
_ENDLESS_SEGMENT = bytes.fromhex("18538067 01ffffffffffffff")


def header(codec: str, setup: bytes) -> bytes:
    """Return the start of a stream, from Snapcast's codec header."""
    try:
        name, private, rate, channels, bits = _describe(codec, setup)
    except (struct.error, IndexError):
        raise AudioError(f"the server's {codec} header is damaged") from None
    audio = (
        _element("b5", struct.pack(">f", rate)) + _number("9f", channels) + _number("6264", bits)
    )
    track = _number("d7", 1) + _number("83", 2) + _element("86", name) + _element("e1", audio)
    track += _element("63a2", private) if private else b""
    return (
        _element("1a45dfa3", _element("4282", b"matroska"))
        + _ENDLESS_SEGMENT
        + _element("1549a966", _number("2ad7b1", 1_000_000))
        + _element("1654ae6b", _element("ae", track))
    )


def cluster(codec: str, at_s: float, chunk: bytes) -> bytes:
    """Return one chunk, stamped with its time since the stream's start."""
    flags = _KEYFRAME
    if codec == "ogg":
        flags, chunk = flags | _XIPH_LACING, _laced(_ogg_packets(chunk))
    block = bytes((0x81, 0, 0, flags)) + chunk
    return _element("1f43b675", _number("e7", round(at_s * 1000)) + _element("a3", block))


def _describe(codec: str, setup: bytes) -> tuple[bytes, bytes, int, int, int]:
    match codec:
        case "pcm":
            channels, rate, frame_bytes = struct.unpack_from("<HI4xH", setup, 22)
            return b"A_PCM/INT/LIT", b"", rate, channels, frame_bytes * 8 // max(channels, 1)
        case "flac":
            (facts,) = struct.unpack_from(">I", setup, 18)
            return b"A_FLAC", setup, facts >> 12, (facts >> 9 & 7) + 1, (facts >> 4 & 31) + 1
        case "opus":
            rate, bits, channels = struct.unpack_from("<IHH", setup, 4)
            head = b"OpusHead" + struct.pack("<BBHIhB", 1, channels, 0, rate, 0, 0)
            return b"A_OPUS", head, rate, channels, bits
        case "ogg":
            packets = _ogg_packets(setup)
            channels, rate = struct.unpack_from("<BI", packets[0], 11)
            return b"A_VORBIS", _laced(packets), rate, channels, 16
    raise AudioError(f"the codec {codec[:20]!r} is not supported")


def _ogg_packets(pages: bytes) -> list[bytes]:
    packets, start = [b""], 0
    while start + _OGG_PAGE_HEADER <= len(pages):
        table = start + _OGG_PAGE_HEADER
        start = table + pages[table - 1]
        for size in pages[table:start]:
            packets[-1] += pages[start : start + size]
            start += size
            if size < 255:
                packets.append(b"")
    return packets[:-1]


def _laced(packets: list[bytes]) -> bytes:
    packets = packets[:256] or [b""]
    sizes = (b"\xff" * (len(each) // 255) + bytes([len(each) % 255]) for each in packets[:-1])
    return b"".join((bytes([len(packets) - 1]), *sizes, *packets))


def _element(identifier: str, content: bytes) -> bytes:
    return bytes.fromhex(identifier) + (1 << 56 | len(content)).to_bytes(8) + content


def _number(identifier: str, value: int) -> bytes:
    return _element(identifier, value.to_bytes(8))
