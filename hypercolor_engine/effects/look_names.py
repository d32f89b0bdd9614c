"""Names for tuned looks, such as "Plasma (palette=Ocean, speed=0.8)".

A Home Assistant scene keeps only an effect's name. This name holds the tuning itself, so it brings
the look back however long ago it was stored.
"""

import json
import re
from typing import Any
from urllib.parse import quote, unquote

from ..color.text import parse_color, to_hex
from ..model.controls import Control, Values, color_value
from .definition import Listing

FOLLOW_SCENE, NO_EFFECT = RESERVED_NAMES = ("Follow scene", "off")

_TUNED = re.compile(r"(.+?) \((\w+=[^,]*(?:, \w+=[^,]*)*)\)")


def look_name(listing: Listing, overrides: Values) -> str:
    """Return the effect's name, followed by each control that is not at its default."""
    settings = listing.settings(overrides)
    tuned = sorted(
        f"{control.id}={quote(_write(control, value), safe=' #[]')}"
        for control in listing.controls
        if (value := settings[control.id]) != control.default_value.value
    )
    return f"{listing.name} ({', '.join(tuned)})" if tuned else listing.name


def split_look_name(name: str) -> tuple[str, dict[str, str]]:
    """Return the effect's name, and the text of each tuned control."""
    if not (match := _TUNED.fullmatch(name.strip())):
        return name, {}
    pairs = (pair.split("=", 1) for pair in match[2].split(", "))
    return match[1], {key: unquote(text) for key, text in pairs}


def read_tuning(listing: Listing, texts: dict[str, str]) -> dict[str, Any]:
    """Return the plain values that the texts stand for. What is not JSON stays text."""
    verbatim = {control.id for control in listing.controls if _is_text(control)}
    return {key: text if key in verbatim else _json_or_text(text) for key, text in texts.items()}


def _is_text(control: Control) -> bool:
    return control.widget in ("dropdown", "text_input")


def _write(control: Control, value: Any) -> str:
    if control.kind == "color" and color_value(parse_color(to_hex(value))).value == value:
        return to_hex(value)
    return str(value) if _is_text(control) else json.dumps(value, separators=(",", ":"))


def _json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
