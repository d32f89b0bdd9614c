"""What a face is to a display, whatever draws it, and how its file describes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from msgspec.structs import replace

from ..model.controls import Control, ControlKind, ControlValue, Values
from ..model.devices import Screen
from ..model.schema import is_number, tidy_name
from ..model.senses import Senses
from ..model.subjects import Subject
from .definition import Listing

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 1024 * 1024

_KIND_ALIASES = {"dropdown": "combobox", "textfield": "text", "input": "text", "asset": "text"}


class FaceError(Exception):
    """A face cannot be drawn. The text is for the user."""


class Moment(NamedTuple):
    """What a face is drawn from. `subjects` has those of `Face.reads` that are known."""

    now: float
    controls: Values
    senses: Senses
    subjects: Mapping[str, Subject]


class Drawn(NamedTuple):
    """A picture of the screen's size in mode RGBA or RGBa, or None while there is none yet.

    It is the same object for as long as it is unchanged, and is never written to. `again_s` is
    how soon it may change by itself. New controls and subjects are drawn without waiting for that.
    """

    picture: "Image | None"
    again_s: float


class Renderer(Protocol):
    """One face on one screen. Calls come one at a time, and never from the render thread."""

    def draw(self, moment: Moment) -> Drawn:
        """Return the picture, or raise FaceError. Other displays wait meanwhile."""

    def close(self) -> None:
        """Let go of everything, since the face no longer shows."""


@dataclass(frozen=True, kw_only=True)
class Face(Listing):
    """An effect for displays. Each way of drawing one is a subclass."""

    path: Path
    author: str

    def renderer(self, screen: Screen) -> Renderer:
        """Begin to show the face."""
        raise NotImplementedError

    def reads(self, overrides: Values) -> set[str]:
        """Return the names of the sensors and entities that it shows."""
        settings = self.settings(overrides)
        return {settings[each.id].strip() for each in self.controls if each.kind == "sensor"} - {""}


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
    from .faces.template import TemplateFace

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
    return TemplateFace(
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
