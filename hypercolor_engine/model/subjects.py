"""What a face can tell about: a host sensor, a pushed value or a Home Assistant entity."""

from typing import Any

from msgspec import Struct


class Subject(Struct, frozen=True, forbid_unknown_fields=True):
    """`state` is its text, `value` its number if it has one, and `picture` a JPEG or PNG."""

    state: str
    name: str = ""
    unit: str = ""
    value: float | None = None
    min: float | None = None
    max: float | None = None
    attributes: dict[str, Any] = {}
    picture: bytes | None = None


ASSET = "asset:"


def asset_name(asset: str) -> str:
    """Return the name under which an uploaded picture is a subject."""
    return ASSET + asset.strip()
