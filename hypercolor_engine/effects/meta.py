"""Reads what an HTML file says of itself in its `<title>` and `<meta>` tags."""

import re
from html.parser import HTMLParser
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from ..model.controls import Control, ControlKind, ControlValue
from ..model.schema import is_number, tidy_name

_KIND_ALIASES = {
    "list": "combobox",
    "dropdown": "combobox",
    "textfield": "text",
    "input": "text",
    "asset": "text",
}


class Head(HTMLParser):
    """A page's text, and its tags."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text, self.title = text, ""
        self.metas: list[dict[str, str]] = []
        self.has_script = self.has_stylesheet = False
        # The attributes of each element that has an ID.
        self.ids: dict[str, dict[str, str | None]] = {}
        self._in_title = False
        self.feed(text)

    @property
    def name(self) -> str:
        return tidy_name(" ".join(self.title.split()))

    @property
    def author(self) -> str:
        return self.about("publisher") or self.about("author")

    @property
    def properties(self) -> list[dict[str, str]]:
        # A property such as "og:title" describes the page, and is no control.
        return [meta for meta in self.metas if ":" not in meta.get("property", ":")]

    @property
    def asset_controls(self) -> tuple[str, ...]:
        kinds = {meta["property"]: meta.get("type", "").lower() for meta in self.properties}
        return tuple(key for key, kind in kinds.items() if kind == "asset")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_title = tag == "title" and not self.title
        self.has_script |= tag == "script"
        self.has_stylesheet |= tag == "link" and "stylesheet" in str(dict(attrs).get("rel")).lower()
        if key := dict(attrs).get("id"):
            self.ids[key] = dict(attrs)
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


def read_head(path: Path, most_bytes: int) -> Head:
    """Read a file, or raise ValueError with what is wrong with it."""
    if path.stat().st_size > most_bytes:
        raise ValueError(f"the file is larger than {most_bytes >> 20} MiB")
    try:
        head = Head(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("the file is not UTF-8 text; save it as UTF-8") from None
    if not head.name:
        raise ValueError("the page has no <title>")
    return head


def id_of(path: Path) -> str:
    """Return the ID of the effect or face in a file."""
    return re.sub(r"\W+", "-", path.stem.lower())


def read_control(meta: dict[str, str]) -> Control:
    """Return the control that a tag declares, or raise ValueError."""
    key, kind = meta["property"], meta.get("type", "number").lower()
    kind = _KIND_ALIASES.get(kind, kind)
    labels = tuple(filter(None, map(str.strip, meta.get("values", "").split(","))))
    try:
        if not re.fullmatch(r"\w+", key):
            raise ValueError("its name may hold only letters, digits and _")
        default = read_value(kind, meta.get("default", ""), labels)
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


def read_value(kind: str, text: str, labels: tuple[str, ...]) -> ControlValue:
    """Return the text of an attribute as a value for a kind of control."""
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
        case "rect":
            edges = map(_number, (text or "0,0,1,1").split(","))
            return ControlValue(
                "rect", dict(zip(("x", "y", "width", "height"), edges, strict=False))
            )
    raise ValueError(f"there is no control of type {kind!r}")
