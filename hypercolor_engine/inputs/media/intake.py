"""Finds out what a new file or stream is, by its content alone."""

from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from ...model.errors import Json
from ...model.media import STREAM_TYPE, Asset, AssetKind
from ...model.scenes import new_id
from ...store import pictures
from ...store.assets import THUMBNAIL_SIZE, MediaError
from . import video

MAX_PICTURE_BYTES = 64 * 2**20

_UNKNOWN = (
    "it is not a JPEG, PNG, GIF, WebP, AVIF, BMP or TIFF picture, or an MP4, MOV, WebM or MKV video"
)
_UNDECODED = "its video is damaged, or ffmpeg cannot decode it"


def examine_file(file: Path, name: str) -> tuple[Asset, Image.Image]:
    """Return the asset that a file makes, and its thumbnail."""
    size_bytes = file.stat().st_size
    if mime_type := _video_type(file):
        return _examine_video(file, Asset(new_id(), name, "video", mime_type, 0, 0, size_bytes))
    if size_bytes > MAX_PICTURE_BYTES:
        raise MediaError(f"only a video may be larger than {MAX_PICTURE_BYTES >> 20} MiB")
    try:
        mime_type, size, frames, duration_s = pictures.examine(file)
    except pictures.NotAPictureError:
        raise MediaError(_UNKNOWN) from None
    kind: AssetKind = "animation" if frames > 1 else "image"
    asset = Asset(new_id(), name, kind, mime_type, *size, size_bytes, duration_s, frames)
    return asset, pictures.read_picture(file, THUMBNAIL_SIZE)


def examine_stream(url: str, name: str) -> tuple[Asset, Image.Image]:
    """Return the asset that a stream makes, and its present picture."""
    report = video.probe(url)
    asset = Asset(new_id(), name, "stream", STREAM_TYPE, url=url, codec=report["codec_name"])
    return _with_picture(asset, report, video.decode_stream(url, THUMBNAIL_SIZE, asset.codec))


def _video_type(file: Path) -> str | None:
    with file.open("rb") as opened:
        head = opened.read(12)
    if head[4:8] == b"ftyp" and head[8:] in (b"heic", b"heix", b"mif1", b"msf1"):
        raise MediaError("HEIC pictures cannot be read; export it as a JPEG")
    if head[4:8] in (b"ftyp", b"moov", b"mdat", b"wide") and head[8:11] != b"avi":
        return "video/mp4"
    return "video/webm" if head.startswith(b"\x1a\x45\xdf\xa3") else None


def _examine_video(file: Path, asset: Asset) -> tuple[Asset, Image.Image]:
    report = video.probe(file, asset.mime_type)
    tags = {key.lower(): value for key, value in report.get("tags", {}).items()}
    frames, seconds = map(int, report["avg_frame_rate"].split("/"))
    asset = replace(
        asset,
        # A browser's recording does not say how long it is. Playing it finds that out.
        duration_s=max(float(report.get("duration", 0)), 0),
        fps=min(max(round(frames / seconds, 3), 1), video.MAX_FPS) if seconds else video.MAX_FPS,
        codec=report.get("codec_name", ""),
        has_alpha=tags.get("alpha_mode") == "1"
        or report.get("pix_fmt", "").startswith(("yuva", "rgba", "argb", "bgra")),
    )
    return _with_picture(asset, report, video.decode_file(file, asset, THUMBNAIL_SIZE))


def _with_picture(asset: Asset, report: Json, decoder: video.Decoder) -> tuple[Asset, Image.Image]:
    picture = Image.fromarray(video.first_of(decoder, _UNDECODED))
    # Only the decoded picture shows how a phone's video is turned.
    short, long = sorted((report["width"], report["height"]))
    width, height = (long, short) if picture.width >= picture.height else (short, long)
    return replace(asset, width=width, height=height), picture
