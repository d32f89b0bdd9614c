"""Tells a file's format from its content, and hands it to that format's reader."""

import json
import re
from typing import Any

import numpy as np

from . import coordinates, hyperion, ledfx, own, signalrgb, wled, xlights
from .bundle import Bundle, Hints, UnreadableError
from .documents import lowered, read_json

_BRACKETED_ROWS = re.compile(r"\[[^\[\]\n]*+\],?[ \t]*+\n\s*+\[")
_FORMATS = (
    "WLED maps and palettes, LedFx's config.json, Hyperion and HyperHDR settings, xLights models "
    "and shows, SignalRGB components, coordinate CSV and Hypercolor's own export"
)


def read(content: bytes, hints: Hints) -> Bundle:
    """Return what a file holds, or raise UnreadableError."""
    if content.startswith(b"PK\x03\x04"):
        raise UnreadableError("it is a zip archive or a workbook; unpack it, or save it as CSV")
    text = content.decode(json.detect_encoding(content), errors="replace").rstrip("\0\x1a")
    if "\0" in text:
        raise UnreadableError(f"it is not a text file. These can be imported: {_FORMATS}")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if text.lstrip().startswith("```"):  # As copied from a chat or a forum.
        text = re.sub("(?m)^```.*", "", text)
    if not (start := text.lstrip()):
        raise UnreadableError("it is empty")
    # Positions are checked once they are worked out, so a wild number need not warn on the way.
    with np.errstate(all="ignore"):
        if start.startswith("<"):
            return xlights.read(start, hints)
        if start.startswith(("{", "[", "//", "/*")) and not _BRACKETED_ROWS.match(start):
            return _read_document(read_json(text), hints)
        return coordinates.read(text, hints)


def _read_document(document: Any, hints: Hints) -> Bundle:
    match lowered(document) if isinstance(document, dict) else document:
        case {"hypercolor": _} as keys:
            return own.read(keys)
        case {"map": _} as keys:
            return wled.read_map(keys, hints)
        case {"palette": _} as keys:
            return wled.read_palette(keys, hints)
        case {"ledcoordinates": _} as keys:
            return signalrgb.read(keys, hints)
        case ({"leds": _} | {"instances": _} | [{"hmin": _} | {"hscan": _}, *_] as settings) | {
            "instance": {"leds": _} as settings
        }:
            return hyperion.read(settings, hints)
        case {"devices": _} | {"virtuals": _} | {"configuration_version": _} as keys:
            return ledfx.read(keys)
        case [int() | float(), *_]:
            return wled.read_gaps(document, hints)
        case [list() | {"x": _}, *_]:
            return coordinates.read_array(document, hints)
        case {"0": {}} | {"hw": _, "if": _}:
            raise UnreadableError(
                "if these are WLED's presets or settings, they stay on the device and need no "
                f"import. These can be imported: {_FORMATS}"
            )
    raise UnreadableError(f"its format is unknown. These can be imported: {_FORMATS}")
