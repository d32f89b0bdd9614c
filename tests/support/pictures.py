"""Makes pictures and videos, and gives them to an engine."""

import io
import subprocess

import numpy as np
from PIL import Image

from .uploads import upload


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def bands(*colors, size=(120, 90)):
    """Return upright stripes, from left to right."""
    row = Image.fromarray(np.array([colors], np.uint8))
    return row.resize(size, Image.Resampling.NEAREST)


def animation(colors, milliseconds, kind="GIF"):
    first, *rest = (bands(color) for color in colors)
    return saved(first, kind, save_all=True, append_images=rest, duration=milliseconds, lossless=1)


def encoded(path, frames, fps=10, *options):
    """Return a video of some pictures, in the container that the path names."""
    first = frames[0]
    command = ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-r", str(fps)]
    command += ["-pix_fmt", "rgba" if first.mode == "RGBA" else "rgb24"]
    command += ["-s", f"{first.width}x{first.height}", "-i", "-"]
    command += options or ("-pix_fmt", "yuv420p", "-preset", "ultrafast", "-g", "10")
    subprocess.run([*command, path], input=b"".join(f.tobytes() for f in frames), check=True)
    return path.read_bytes()


def add_asset(engine, name, content):
    return engine.call("add_asset", name=name, upload_id=upload(engine, content))["asset"]
