"""Reads HTML files. Nothing in one is run until it is shown."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, cast

from ...model.controls import Control, Values
from ...model.schema import tidy_name
from ..definition import CATEGORIES, Category, Listing
from ..face import load_face
from ..meta import Head, id_of, read_control, read_head, read_value
from .finding import why_unavailable
from .listings import PageEffect, PageFace, Preparer, Scripted
from .page import Facts, Page

MAX_PAGE_BYTES = 8 * 2**20
SUFFIXES = (".html", ".htm")
_MAX_CONTROLS = 200
_MAX_DESCRIPTION = 1000
# Either `engine.audio` or `{ audio } = engine`.
_MEMBER = r"engine\??\.{0}\b|\b{0}\b[\w\s,:]{{0,80}}}}\s*=\s*(window\.)?engine\b"
_SOURCES = frozenset({"media", "net", "lighting"})
_NO_FACTS = Facts()


class PageFiles:
    """The HTML files of one folder. A page that is unchanged and sound keeps running."""

    def __init__(self, facts: Facts = _NO_FACTS) -> None:
        self._facts = facts
        self._known: dict[Path, Scripted] = {}

    def read(self, paths: list[Path]) -> dict[Path, Listing | str]:
        """Return each file's effect or face, or why it has none."""
        found = {path: self._read(path) for path in paths}
        self._known = {k: v for k, v in found.items() if isinstance(v, Scripted)}
        return found

    def _read(self, path: Path) -> Listing | str:
        try:
            new = read_html(path, self._facts)
        except (OSError, ValueError) as error:
            return str(error)
        old = self._known.get(path)
        if old and isinstance(new, Scripted) and not old.page.fault:
            is_same = (old.page.source, old.obstacle) == (new.page.source, new.obstacle)
            return old if is_same else new
        return new


def read_html(path: Path, facts: Facts = _NO_FACTS) -> Listing:
    """Read an effect or a face, with script or without, or raise ValueError."""
    head = read_head(path, MAX_PAGE_BYTES)
    if not head.has_script:
        return load_face(path)
    controls = _controls(head)
    category = head.about("category").lower()
    is_face = category == "display" or (not category and "faceContainer" in head.ids)
    page = _page(path, head, controls, facts, is_face=is_face)
    listens = "audio" in page.wants
    common: dict[str, Any] = {
        "id": id_of(path),
        "name": head.name,
        "description": " ".join(head.about("description").split())[:_MAX_DESCRIPTION],
        "tags": ("page", "own", *head.about("tags").replace(",", " ").split()),
        "controls": controls,
        "audio_reactive": listens,
        "assets": page.asset_controls,
        "obstacle": why_unavailable(),
        "page": page,
    }
    if is_face:
        return PageFace(**common, category="display", path=path, author=head.author)
    if category not in CATEGORIES:
        category = "audio" if listens else "source" if "screen" in page.wants else "ambient"
    return PageEffect(
        **common,
        category=cast("Category", category),
        prepare=lambda at, /, **settings: Preparer(page)(at, **settings),
        presets=_presets(head, controls),
    )


def _page(
    path: Path, head: Head, controls: tuple[Control, ...], facts: Facts, *, is_face: bool
) -> Page:
    text, is_signalrgb = head.text, not head.about("hypercolor-version")
    wants = {*_SOURCES.intersection(re.findall(r"\w+", head.about("data-sources").lower()))}
    for sense, member in (("audio", "audio"), ("screen", "zone")):
        # SignalRGB has no tags for these, so there the script has to tell.
        if said := head.about(f"{sense}-reactive"):
            wants |= {sense} if said.lower() in ("true", "1") else set()
        elif is_signalrgb and re.search(_MEMBER.format(member), text):
            wants.add(sense)
    if re.search(r"getSensorValue|\.sensors\b|\.sensorList\b", text):
        wants.add("sensors")
    uses_webgl = "webgl" in text
    # A shader costs by the pixel, and LEDs would show no more than these.
    free_size = (160, 120) if uses_webgl else (320, 240)
    return Page(
        filename=path.name,
        source=text,
        facts=facts,
        size=_canvas_size(head) or ((320, 200) if is_signalrgb else free_size),
        wants=frozenset(wants),
        sensor_controls=tuple(each.id for each in controls if each.kind == "sensor"),
        asset_controls=head.asset_controls,
        meters=tuple(meta["meter"] for meta in head.metas if "meter" in meta),
        uses_webgl=uses_webgl,
        uses_video=bool(re.search(r"""[<"'`]video\b""", text)),
        counts_frames=is_signalrgb and not (uses_webgl or is_face),
    )


def _canvas_size(head: Head) -> tuple[int, int] | None:
    with suppress(KeyError, ValueError):
        width, height = (int(head.ids["exCanvas"][side] or 0) for side in ("width", "height"))
        return (width, height) if 16 <= min(width, height) <= max(width, height) <= 2048 else None
    return None


def _controls(head: Head) -> tuple[Control, ...]:
    if len(head.properties) > _MAX_CONTROLS:
        raise ValueError(f"the page has more than {_MAX_CONTROLS} controls")
    controls = (read_control(_mended(meta)) for meta in head.properties)
    return tuple({each.id: each for each in controls}.values())


def _mended(meta: dict[str, str]) -> dict[str, str]:
    """Put right the slips that SignalRGB lets pass, and that published effects therefore have."""
    meta = {key: text for key, text in meta.items() if text or key == "property"}
    kind, default = meta.get("type", "number").lower(), meta.get("default", "")
    if kind in ("number", "hue", "area"):
        return ({"min": "0", "max": "360"} if kind == "hue" else {}) | meta
    meta = {key: text for key, text in meta.items() if key not in ("min", "max", "step")}
    options = [each.strip().casefold() for each in meta.get("values", "").split(",")]
    if kind in ("combobox", "dropdown", "list") and default.casefold() not in options:
        meta["values"] = f"{meta.get('values', '')},{default}"
    return meta


def _presets(head: Head, controls: tuple[Control, ...]) -> dict[str, Values]:
    presets = {}
    for meta in head.metas:
        with suppress(KeyError, ValueError, RecursionError):
            given = json.loads(meta["preset-controls"])
            if isinstance(given, dict) and (name := tidy_name(meta["preset"])):
                # A bare "Rainbow" would take that name from the effect that has it.
                presets[f"{head.name}: {name}"] = _preset(given, controls)
    return presets


def _preset(given: dict[str, Any], controls: tuple[Control, ...]) -> Values:
    values = {}
    for control in controls:
        with suppress(KeyError, ValueError):
            value = given[control.id]
            text = ",".join(map(str, value.values())) if isinstance(value, dict) else str(value)
            values[control.id] = control.accept(read_value(control.kind, text, control.labels))
    return values
