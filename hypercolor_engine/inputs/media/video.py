"""Turns video files and streams into pixels, through ffmpeg."""

import json
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

import numpy as np

from ...effects.raster import Pixels
from ...model.errors import Json
from ...model.media import Asset
from ...store.assets import MediaError
from ..ffmpeg import URL_INPUT, Ffmpeg, NoFfmpegError, file_input

MAX_VIDEO_PIXELS = 4096 * 2304
MAX_FPS = 30
LIGHT_SIZE, MAX_COPY_BYTES = 480, 512 * 2**20
PATIENCE_S = 14.0

# Naming the container keeps ffmpeg from taking a file for a playlist of other files.
_CONTAINERS = {"video/mp4": "mov", "video/webm": "matroska"}
# ffmpeg's own decoders drop the alpha of these.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
_LIMITS = ("-max_pixels", str(MAX_VIDEO_PIXELS), "-threads", "2")

type Decoder = Ffmpeg[Pixels]


def _pictures(pipe: IO[bytes]) -> Iterator[Pixels]:
    """Split a run of PAM images, each of which has seven lines of header."""
    while (words := b"".join(pipe.readline() for _ in range(7)).split())[-1:] == [b"ENDHDR"]:
        width, height, depth = map(int, words[2:7:2])
        if len(data := pipe.read(size := width * height * depth)) == size:
            yield np.frombuffer(data, np.uint8).reshape(height, width, depth)


def _decoder(source: tuple[str, ...], first: str, longest: int, *, alpha: bool = False) -> Decoder:
    output = ("-pix_fmt", "rgba" if alpha else "rgb24", "-c:v", "pam", "-f", "image2pipe")
    return _scaler(source, first, longest, *output, "-flush_packets", "1", "-")


def _scaler(source: tuple[str, ...], first: str, longest: int, *output: str) -> Decoder:
    size = f"'max(1,round({longest}*min(dar,1)))':'max(1,round({longest}/max(dar,1)))'"
    try:
        return Ffmpeg(
            _pictures,
            *("-nostdin", "-filter_threads", "1", *_LIMITS, *source, "-map", "0:V:0"),
            *("-vf", f"{first},scale={size}:flags=bilinear+accurate_rnd,setsar=1"),
            *("-fps_mode", "passthrough", "-threads", "1", *output),
        )
    except NoFfmpegError as error:
        raise MediaError(str(error)) from None


def _file_input(file: Path, mime_type: str) -> tuple[str, ...]:
    return "-f", _CONTAINERS[mime_type], *file_input(file)


def copy_lightly(file: Path, asset: Asset, copy: Path) -> Decoder:
    """Start writing a video small, in a codec that every ffmpeg has and that is cheap to decode."""
    codec = ("-pix_fmt", "yuv420p", "-c:v", "mpeg4", "-q:v", "3", "-g", "30")
    output = (*codec, "-fs", str(MAX_COPY_BYTES), "-f", "matroska", "-y", f"file:{copy}")
    steady = f"fps={asset.fps}:start_time=0"
    child = _scaler(_file_input(file, asset.mime_type), steady, LIGHT_SIZE, *output)
    child.lower_priority()
    return child


def decode_file(file: Path, asset: Asset, longest: int, first_frame: int = 0) -> Decoder:
    """Start decoding a video at the asset's own steady rate."""
    if not file.is_file():
        raise MediaError("its file is missing")
    source = ("-ss", f"{first_frame / asset.fps:.4f}", *_file_input(file, asset.mime_type))
    if asset.has_alpha and asset.codec in _ALPHA_DECODERS:
        source = ("-c:v", _ALPHA_DECODERS[asset.codec], *source)
    return _decoder(source, f"fps={asset.fps}:start_time=0", longest, alpha=asset.has_alpha)


def decode_stream(url: str, longest: int, codec: str = "") -> Decoder:
    """Start decoding a stream."""
    # HTTP brings seconds at a time. A run of JPEGs has no times, and comes at its own pace.
    is_paced = url.lower().startswith("http") and codec != "mjpeg"
    thinning = f"select='not(lt(t-prev_selected_t,{0.75 / MAX_FPS}))'"
    decoder = _decoder(URL_INPUT, thinning + ",realtime" * is_paced, longest)
    _open(decoder, url)
    return decoder


def _open[T](child: Ffmpeg[T], url: str) -> None:
    transport = ("rtsp_transport tcp",) if url.lower().startswith("rtsp") else ()
    child.open_url(url, "analyzeduration 500000", "fpsprobesize 0", *transport)


def first_of[T](child: Ffmpeg[T], failure: str) -> T:
    """Return a child's first item, and end it."""
    with closing(child), suppress(EOFError):
        if (item := child.read(PATIENCE_S)) is not None:
            return item
        raise MediaError(f"nothing came of it in {PATIENCE_S:.0f} s")
    raise MediaError(child.open_failure or failure)


def _report(pipe: IO[bytes]) -> Iterator[Json]:
    with suppress(ValueError):
        if (report := json.load(pipe)).get("streams"):
            yield report["format"] | report["streams"][0]


def probe(source: Path | str, mime_type: str = "") -> Json:
    """Return what ffprobe says of the first video in a file or at a URL."""
    given = URL_INPUT if isinstance(source, str) else _file_input(source, mime_type)
    asked = ("-select_streams", "V:0", "-show_streams", "-show_entries", "format=duration")
    try:
        child = Ffmpeg(_report, *_LIMITS, *asked, "-of", "json", *given, program="ffprobe")
    except NoFfmpegError as error:
        raise MediaError(str(error)) from None
    if isinstance(source, str):
        _open(child, source)
    return first_of(child, "it holds no video that can be read; it may be damaged or past 4K")
