"""Makes pictures and videos, and gives them to an engine."""

import io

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


def add_asset(engine, name, content):
    return engine.call("add_asset", name=name, upload_id=upload(engine, content))["asset"]
