"""What a face is to a display, whatever draws it, and how its file describes it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..model.controls import Values
from ..model.devices import Screen
from ..model.senses import Senses
from ..model.subjects import Subject
from .definition import Listing
from .meta import id_of, read_control, read_head

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 1024 * 1024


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

    def renderer(self, screen: Screen, fps: int) -> Renderer:
        """Begin to show the face, which will be drawn at most so often."""
        raise NotImplementedError

    def reads(self, overrides: Values) -> set[str]:
        """Return the names of the sensors and entities that it shows."""
        settings = self.settings(overrides)
        return {settings[each.id].strip() for each in self.controls if each.kind == "sensor"} - {""}


def load_face(path: Path) -> Face:
    """Read a face, or raise ValueError with what is wrong with it."""
    from .faces.template import BUILT_IN, TemplateFace, check_syntax

    head = read_head(path, MAX_FILE_BYTES)
    if head.has_stylesheet:
        raise ValueError("the page links to a style sheet; put the CSS in a <style> instead")
    if head.about("category").lower() != "display":
        raise ValueError('the page has no <script> and no <meta category="display">')
    if path.parent != BUILT_IN:
        check_syntax(head.text)
    return TemplateFace(
        id=id_of(path),
        name=head.name,
        description=head.about("description"),
        category="display",
        tags=tuple(head.about("tags").split()),
        controls=tuple(map(read_control, head.properties)),
        path=path,
        template=head.text,
        author=head.author,
        audio_reactive=head.about("audio-reactive").lower() == "true",
        assets=head.asset_controls,
    )
