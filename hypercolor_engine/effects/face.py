"""Faces: pages of HTML and CSS, without script, that are drawn on a display.

`<meta>` tags describe the page and declare its controls. `{{ name }}` stands for a control or a
part of the time, always as plain text, and a colour or number control is also `var(--name)`.
"""

import html
import re
from dataclasses import dataclass
from datetime import datetime
from html.parser import HTMLParser
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from ..color.text import to_hex
from ..model.controls import Control, ControlKind, ControlValue, Values
from ..model.schema import is_number, tidy_name
from .definition import Listing

MAX_FILE_BYTES = 1024 * 1024

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_KIND_ALIASES = {"dropdown": "combobox", "textfield": "text", "input": "text", "asset": "text"}


@dataclass(frozen=True, kw_only=True)
class Face(Listing):
    """An effect for displays."""

    path: Path
    template: str
    author: str

    def page(self, overrides: Values, now: datetime) -> str:
        """Return the HTML to draw at this moment."""
        settings = self.settings(overrides)
        shown = {control.id: _as_text(control, settings[control.id]) for control in self.controls}
        texts = _clock_texts(now) | shown
        variables = "".join(
            f"--{control.id}:{shown[control.id]};"
            for control in self.controls
            if control.widget in ("color_picker", "slider")
        )
        filled = _PLACEHOLDER.sub(lambda at: html.escape(texts.get(at[1], at[0])), self.template)
        return f"{filled}<style>:root{{{variables}}}</style>"


def _as_text(control: Control, value: object) -> str:
    match value:
        case list():
            return to_hex(value)
        case bool():
            return str(value).lower()
    return f"{value:g}" if control.widget == "slider" else str(value)


def _clock_texts(now: datetime) -> dict[str, str]:
    return {
        "hour": f"{now:%H}",
        "hour12": str(now.hour % 12 or 12),
        "ampm": f"{now:%p}",
        "minute": f"{now:%M}",
        "second": f"{now:%S}",
        "weekday": f"{now:%A}",
        "day": str(now.day),
        "month": f"{now:%B}",
        "year": str(now.year),
    }


class _Head(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.metas: list[dict[str, str]] = []
        self.has_script = self.has_stylesheet = False
        self._in_title = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_title = tag == "title" and not self.title
        self.has_script |= tag == "script"
        self.has_stylesheet |= tag == "link" and "stylesheet" in str(dict(attrs).get("rel")).lower()
        if tag == "meta":
            self.metas.append({key: (value or "").strip() for key, value in attrs})

    def handle_endtag(self, tag: str) -> None:
        self._in_title = False

    def handle_data(self, data: str) -> None:
        if self._in_title:
            self.title += data

    def about(self, key: str) -> str:
        """Return a fact written as `<meta key="...">` or `<meta name="key" content="...">`."""
        for meta in self.metas:
            if key in meta or meta.get("name", "").lower() == key:
                return meta.get(key) or meta.get("content", "")
        return ""


def load_face(path: Path) -> Face:
    """Read a face, or raise ValueError with what is wrong with it."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError("the file is larger than 1 MiB")
    try:
        template = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError("the file is not UTF-8 text; save it as UTF-8") from None
    head = _Head()
    head.feed(template)
    if head.has_script:
        raise ValueError("the page has a <script>, and only HTML and CSS are drawn")
    if head.has_stylesheet:
        raise ValueError("the page links to a style sheet; put the CSS in a <style> instead")
    if not (name := tidy_name(" ".join(head.title.split()))):
        raise ValueError("the page has no <title>")
    if head.about("category").lower() != "display":
        raise ValueError('the page has no <meta category="display">')
    return Face(
        id=re.sub(r"\W+", "-", path.stem.lower()),
        name=name,
        description=head.about("description"),
        category="display",
        tags=tuple(head.about("tags").split()),
        # A property such as "og:title" describes the page, and is no control.
        controls=tuple(
            _control(meta) for meta in head.metas if ":" not in meta.get("property", ":")
        ),
        path=path,
        template=template,
        author=head.about("publisher") or head.about("author"),
    )


def _control(meta: dict[str, str]) -> Control:
    key, kind = meta["property"], meta.get("type", "number").lower()
    kind = _KIND_ALIASES.get(kind, kind)
    labels = tuple(filter(None, map(str.strip, meta.get("values", "").split(","))))
    try:
        if not re.fullmatch(r"\w+", key):
            raise ValueError("its name may hold only letters, digits and _")
        default = _default(kind, meta.get("default", ""), labels)
        low, high, step = (_number(meta[k]) if k in meta else None for k in ("min", "max", "step"))
        name = meta.get("label", key)
        control = Control(key, name, cast("ControlKind", kind), default, low, high, step, labels)
        return replace(
            control,
            default_value=control.accept(default),
            group=meta.get("group"),
            tooltip=meta.get("tooltip"),
        )
    except ValueError as error:
        raise ValueError(f"control {key!r}: {error}") from None


def _number(text: str) -> float:
    if not is_number(value := float(text)):
        raise ValueError(f"{text!r} is not a finite number")
    return value


def _default(kind: str, text: str, labels: tuple[str, ...]) -> ControlValue:
    match kind:
        case "number" | "hue" | "area":
            return ControlValue("float", _number(text or "0"))
        case "boolean":
            return ControlValue("boolean", text.lower() in ("true", "1"))
        case "color":
            return ControlValue("text", text or "#ffffff")
        case "combobox":
            return ControlValue("text", text or next(iter(labels), ""))
        case "text" | "sensor":
            return ControlValue("text", text)
    raise ValueError(f"a face cannot have a control of type {kind!r}")
