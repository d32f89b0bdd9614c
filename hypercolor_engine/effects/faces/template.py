"""A face whose page is a template, and the names that it is filled from."""

import base64
import io
import time
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...color.text import to_hex
from ...model.controls import Values
from ...model.devices import Screen
from ...model.sound import Sound
from ...model.subjects import Subject, asset_name
from ..face import Drawn, Face, Moment, Renderer
from ..own import Rewritable
from .messages import Bound, Print
from .printer import PRINTER

if TYPE_CHECKING:
    from PIL.Image import Image

BUILT_IN = Path(__file__).parent

_LISTEN_S = 0.2
# The library keeps an animation's time in 32 bits.
_ANIMATION_WRAP_S = 3600
_SHEETS = count()


@dataclass(frozen=True, kw_only=True)
class TemplateFace(Rewritable, Face):
    """HTML and CSS without script."""

    template: str

    def reads(self, overrides: Values) -> set[str]:
        settings = self.settings(overrides)
        pictures = {asset_name(settings[key]) for key in self.assets if settings[key].strip()}
        return super().reads(overrides) | pictures

    def renderer(self, screen: Screen, fps: int) -> Renderer:
        return _Renderer(self, screen)


def check_syntax(template: str) -> None:
    """Raise ValueError for a mistake that shows without running the template."""
    from jinja2 import TemplateSyntaxError

    from .language import environment

    try:
        environment().parse(template)
    except TemplateSyntaxError as error:
        raise ValueError(f"line {error.lineno}: {error.message}") from None
    except RecursionError:
        raise ValueError("its expressions are nested too deeply") from None


class _Renderer:
    def __init__(self, face: TemplateFace, screen: Screen) -> None:
        self._face, self._screen, self._sheet = face, screen, next(_SHEETS)
        self._size = (screen.width, screen.height)
        self._is_animated = "@keyframes" in face.template
        self._began: float | None = None
        self._picture: Image | None = None
        self._urls: dict[bytes, str] = {}
        self._given: object = None
        self._open = ExitStack()
        self._open.enter_context(PRINTER.kept())

    def draw(self, moment: Moment) -> Drawn:
        face, sound = self._face, moment.senses.sound
        if (given := (moment.controls, moment.subjects)) != self._given:
            self._given, (self._names, self._variables) = given, self._controls(moment)
        names = _time_names(int(now_s := time.time())) | _screen_names(self._screen)
        names["now"] = names["now"].replace(microsecond=int(now_s % 1 * 1e6))
        names |= {"audio": _audio(sound)} if face.audio_reactive else {}
        self._began = moment.now if self._began is None else self._began
        time_s = max(moment.now - self._began, 0) % _ANIMATION_WRAP_S if self._is_animated else None
        job = Print(
            self._sheet, face.template, self._size, names | self._names, self._variables, time_s
        )
        self._picture = PRINTER.print(job) or self._picture
        again_s = 1 - time.time() % 1
        if self._is_animated or (face.audio_reactive and sound.presence > 0.01):
            again_s = 0
        elif face.audio_reactive:
            again_s = min(again_s, _LISTEN_S)
        return Drawn(self._picture, again_s)

    def close(self) -> None:
        self._open.close()

    def _controls(self, moment: Moment) -> tuple[dict[str, Any], str]:
        """Return the controls as the template has them, and as CSS variables."""
        names, variables = self._face.settings(moment.controls), ""
        pictures = {each.picture for each in moment.subjects.values() if each.picture}
        self._urls = {each: self._urls.get(each) or _url(each, self._size) for each in pictures}
        for control in self._face.controls:
            key, value = control.id, names[control.id]
            if key in self._face.assets:
                names[key] = self._bound(value, moment.subjects.get(asset_name(value))).picture
            elif control.kind == "sensor":
                names[key] = self._bound(value.strip(), moment.subjects.get(value.strip()))
            elif control.widget == "color_picker":
                names[key] = to_hex(value)
                variables += f"--{key}:{names[key]};"
            elif control.widget == "slider":
                variables += f"--{key}:{value:g};"
        return names, variables

    def _bound(self, name: str, subject: Subject | None) -> Bound:
        spoken = name.rpartition(".")[2].replace("_", " ").strip("*").capitalize()
        if subject is None:
            return Bound(name, spoken)
        low, high = subject.min or 0, 100 if subject.max is None else subject.max
        has_scale = subject.max is not None or subject.unit in ("%", "°C")
        fraction = None
        if subject.value is not None and has_scale and high > low:
            fraction = min(max((subject.value - low) / (high - low), 0), 1)
        picture = self._urls[subject.picture] if subject.picture else ""
        facts = (subject.state, subject.unit, subject.value, fraction, subject.attributes, picture)
        return Bound(name, subject.name or spoken, *facts)


def _url(picture: bytes, size: tuple[int, int]) -> str:
    """Return a picture as an address, no larger than it takes to cover the screen."""
    from PIL import Image

    with Image.open(io.BytesIO(picture), formats=("JPEG", "PNG")) as image:
        zoom = max(size[0] / image.width, size[1] / image.height)
        kind = str(image.format)
        if zoom < 1:
            smaller = (max(round(image.width * zoom), 1), max(round(image.height * zoom), 1))
            image.resize(smaller, Image.Resampling.LANCZOS).save(
                file := io.BytesIO(), kind, quality=92
            )
            picture = file.getvalue()
    return f"data:image/{kind.lower()};base64,{base64.b64encode(picture).decode()}"


def _screen_names(screen: Screen) -> dict[str, Any]:
    return {"width": screen.width, "height": screen.height, "shape": screen.shape}


def _audio(sound: Sound) -> dict[str, Any]:
    levels = {"level": sound.overall, "beat": sound.beat_pulse, "presence": sound.presence}
    levels |= {"bass": sound.bass, "mid": sound.mid, "treble": sound.treble}
    return {key: round(float(level), 2) for key, level in levels.items()} | {
        "bpm": sound.bpm and round(float(sound.bpm)),
        "bands": [round(level, 2) for level in sound.mel.tolist()],
    }


@lru_cache(maxsize=1)
def _time_names(second: int) -> dict[str, Any]:
    now = datetime.fromtimestamp(second).astimezone()
    return {
        "now": now,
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
