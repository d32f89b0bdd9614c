"""Hyperion's and HyperHDR's LED layouts, from the legacy file to today's backups."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from ..model.errors import Json
from ..model.schema import tidy_name
from .bundle import Bundle, Hints, Names, Outline, UnreadableError, counted
from .documents import read_json, typed

_SCREEN = (16, 9)


class _Scan(Struct):
    minimum: float
    maximum: float


class _Led(Struct):
    """The part of the picture that one LED shows, from 0 to 1."""

    hmin: float | None = None
    hmax: float | None = None
    vmin: float | None = None
    vmax: float | None = None
    hscan: _Scan | None = None
    vscan: _Scan | None = None
    index: int = 0
    disabled: bool = False

    def middle(self, number: int) -> tuple[float, float]:
        h, v = self.hscan, self.vscan
        across = (h.minimum, h.maximum) if h else (self.hmin, self.hmax)
        down = (v.minimum, v.maximum) if v else (self.vmin, self.vmax)
        match across, down:
            case (float(left), float(right)), (float(top), float(bottom)):
                return (left + right) / 2, (top + bottom) / 2
        raise UnreadableError(f"LED {number} lacks one of hmin, hmax, vmin and vmax")


class _Settings(Struct):
    leds: list[_Led] = []
    device: dict[str, Any] = {}


class _Instance(Struct):
    name: str = ""
    friendly_name: str = ""
    instance: int = 0
    settings: _Settings | None = None


class _Row(Struct):
    """HyperHDR's backup is its database, with JSON text in each row."""

    type: str
    config: str = "null"
    hyperhdr_instance: int | None = None


class _Backup(Struct):
    instances: list[_Instance]
    settings: list[_Row] = []


def read(document: Json | list[Any], hints: Hints) -> Bundle:
    """Read each instance's LEDs as one shape."""
    bundle, names = Bundle("hyperion", "Hyperion or HyperHDR layout"), Names()
    whole = {"leds": document} if isinstance(document, list) else document
    for given_name, settings in _instances(whole):
        name = names.take(given_name or hints.name, hints.name)
        if settings.leds:
            bundle.outlines.append(_outline(name, settings))
        else:
            bundle.omit("shape", name, "It has no LEDs.")
    if not bundle.outlines:
        raise UnreadableError("it has no LEDs")
    if whole.keys() - {"leds"}:
        reason = "Only the positions of the LEDs are read. Add the controller under Devices."
        bundle.omit("setting", "Controller, capture and colour settings", reason)
    return bundle


def _instances(document: Json) -> Iterator[tuple[str, _Settings]]:
    if "leds" in document:
        yield "", typed(document, _Settings)
        return
    backup = typed(document, _Backup)
    rows = {(row.hyperhdr_instance, row.type): row.config for row in backup.settings}
    for each in backup.instances:
        texts = {key: rows.pop((each.instance, key), None) for key in ("leds", "device")}
        stored = {key: read_json(text) for key, text in texts.items() if text}
        yield each.name or each.friendly_name, each.settings or typed(stored, _Settings)


def _outline(name: str, settings: _Settings) -> Outline:
    leds = sorted(settings.leds, key=lambda led: led.index)
    points = np.array([led.middle(number) for number, led in enumerate(leds)]) * _SCREEN
    host = settings.device.get("host")
    outline = Outline(name, points, controller=tidy_name(host) if isinstance(host, str) else None)
    if disabled := sum(led.disabled for led in leds):
        outline.notes.append(f"It disables {counted(disabled, 'LED')}. Here, every LED is lit.")
    return outline
