"""A face whose page is a template."""

import html
import re
import time
from dataclasses import dataclass
from datetime import datetime

from ...color.text import to_hex
from ...model.controls import Control, Values
from ...model.devices import Screen
from ..face import Drawn, Face, FaceError, Moment, Renderer

_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")


@dataclass(frozen=True, kw_only=True)
class TemplateFace(Face):
    """HTML and CSS without script."""

    template: str

    def renderer(self, screen: Screen) -> Renderer:
        return _Renderer(self, screen)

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


class _Renderer:
    def __init__(self, face: TemplateFace, screen: Screen) -> None:
        self._face, self._size = face, (screen.width, screen.height)
        self._page, self._drawn = "", Drawn(None, 0)

    def draw(self, moment: Moment) -> Drawn:
        import blitz_py
        from PIL import Image

        page = self._face.page(moment.controls, datetime.now().astimezone())
        if page != self._page:
            width, height = self._size
            try:
                *_, pixels = blitz_py.render_rgba(
                    page,
                    width=width,
                    height=height,
                    background=None,
                    base_url="https://face.invalid/",
                )
            except BaseException as error:  # A panic is not an Exception.
                raise FaceError(str(error)) from error
            self._page, self._drawn = page, Drawn(Image.frombytes("RGBa", self._size, pixels), 0)
        return self._drawn._replace(again_s=1 - time.time() % 1)

    def close(self) -> None:
        pass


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
