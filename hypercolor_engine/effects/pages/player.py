"""Opens a page with no way out, and steps it from frame to frame.

Three things each keep it from the network: a browser that resolves no address, a gate that answers
nothing but the page itself, and the page's content policy.
"""

import base64
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import msgspec

from ...model.errors import Json
from ...waiting import Condition
from ..own import OwnEffectError
from .chromium import Chromium, OnDemand
from .devtools import BrowserLostError, RefusedError
from .page import Page
from .tab import LOAD_LIMIT_S, Gate, Tab, opened

if TYPE_CHECKING:
    from PIL.Image import Image

FRAME_LIMIT_S = 5.0
# Software WebGL compiles its shaders in the first frames.
_FIRST_FRAMES = 3
# A page learns its layout only while it is painted.
_PAINTED_FRAMES = 10
_TURN_LIMIT_S = 0.5

# Not https, since only a secure page may ask for cameras, USB devices and the like.
_ADDRESS = "http://page.invalid/"
_POLICY = (
    "default-src 'unsafe-inline' 'unsafe-eval' data: blob:; frame-src 'none'; object-src 'none'; "
    "form-action 'none'; sandbox allow-scripts allow-same-origin"
)
_HEADERS = [
    {"name": "Content-Type", "value": "text/html; charset=utf-8"},
    {"name": "Content-Security-Policy", "value": _POLICY},
]
_BROWSER = OnDemand("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")


class _Graphics:
    """WebGL pages take turns, since they share a process that one endless shader jams for all."""

    def __init__(self) -> None:
        self._freed = Condition()
        self._is_held = False
        self._since = 0.0
        self._jammed_at = -math.inf

    @contextmanager
    def turn(self, page: Page) -> Iterator[None]:
        if not (page.uses_webgl and self._take()):
            yield
            return
        try:
            yield
        except TimeoutError:
            self._jammed_at = monotonic()
            raise OwnEffectError(_hung(monotonic() - self._since)) from None
        finally:
            with self._freed:
                self._is_held = False
                self._freed.notify()

    def _take(self) -> bool:
        with self._freed:
            if is_free := self._freed.wait_for(lambda: not self._is_held, _TURN_LIMIT_S):
                self._is_held, self._since = True, monotonic()
            return is_free

    def may_have_held_up(self, since: float) -> bool:
        """Tell whether another page may be why a call that began then had no answer."""
        is_held = self._is_held and monotonic() - self._since > FRAME_LIMIT_S / 2
        return is_held or self._jammed_at > since


_GRAPHICS = _Graphics()


class _Stepped(msgspec.Struct, rename="camel"):
    pixels: bytes | None
    has_canvas: bool
    is_lost: bool
    is_animating: bool
    complaint: str | None


class Player:
    """One loaded page."""

    def __init__(self, page: Page, chromium: Chromium, tab: Tab) -> None:
        self.page, self.is_painted = page, False
        self._chromium, self._tab = chromium, tab
        self._frames = 0
        self.is_animating = True

    def load(self, setup: Json) -> None:
        runtime = Path(__file__).with_name("runtime.js").read_text("utf-8")
        script = f"({runtime})({msgspec.json.encode(setup).decode()})"
        with self._watched():
            opacity = 0 if setup["display"] else 1
            background = {"r": 0, "g": 0, "b": 0, "a": opacity}
            self._tab.call("Emulation.setDefaultBackgroundColorOverride", color=background)
            self._tab.call("Page.addScriptToEvaluateOnNewDocument", source=script)
            if not self._tab.load(_ADDRESS):
                raise TimeoutError

    def step(self, frame: Json, size: tuple[int, int] | None, *, is_exact: bool) -> "Image | None":
        """Run a frame, and return a new picture if there is one.

        Given a size, a page that is one canvas is read at that size. Any other is painted by the
        browser, and its picture is a frame or two old unless it `is_exact`.
        """
        from PIL import Image

        self._frames += 1
        limit_s = LOAD_LIMIT_S if self._frames <= _FIRST_FRAMES else FRAME_LIMIT_S
        script = f"__hypercolorStep({msgspec.json.encode(frame | {'size': size}).decode()})"
        with self._watched():
            answer = self._tab.call(
                "Runtime.evaluate", limit_s, expression=script, returnByValue=True
            )
            stepped = msgspec.convert(answer["result"].get("value"), _Stepped)
            self.is_animating, self.is_painted = stepped.is_animating, not stepped.has_canvas
            self.page.complaint = self.page.complaint or stepped.complaint
            if self.is_painted:
                return self._tab.screenshot() if is_exact else self._tab.new_picture()
            self._tab.stop_filming()
            # In a minimized window a video neither loads nor plays.
            self._tab.minimize(self._frames > _PAINTED_FRAMES and not self.page.uses_video)
        if stepped.is_lost:
            raise BrowserLostError("its WebGL context was lost")
        if size and stepped.pixels:
            return Image.frombytes("RGB", size, stepped.pixels, "raw", "RGBX")
        return None

    @contextmanager
    def _watched(self) -> Iterator[None]:
        began = monotonic()
        try:
            with _GRAPHICS.turn(self.page):
                yield
        except TimeoutError:
            if self._browser_answers() and not _GRAPHICS.may_have_held_up(began):
                raise OwnEffectError(_hung(monotonic() - began)) from None
            self._chromium.end()
            raise BrowserLostError("Chromium stopped answering") from None
        except (RefusedError, msgspec.ValidationError):
            raise OwnEffectError(
                "it left its page, or broke what its frames are read with"
            ) from None

    def _browser_answers(self) -> bool:
        try:
            return bool(self._chromium.devtools.call("", "Browser.getVersion", FRAME_LIMIT_S))
        except TimeoutError:
            return False


def _hung(seconds: float) -> str:
    return f"it hung for more than {int(seconds)} s"


def _only_once(source: str) -> Gate:
    answers = [{"body": base64.b64encode(source.encode()).decode(), "responseHeaders": _HEADERS}]

    def gate(paused: Json) -> tuple[str, Json]:
        if answers and paused["request"]["url"] == _ADDRESS:
            return "Fetch.fulfillRequest", answers.pop() | {"responseCode": 200}
        # With this reason a page that tries to leave stays as it is.
        return "Fetch.failRequest", {"errorReason": "Aborted"}

    return gate


@contextmanager
def playing(page: Page, setup: Json) -> Iterator[Player]:
    """Load a page, with what `runtime.js` is to tell it before its scripts run."""
    size = setup["width"], setup["height"]
    with (
        _BROWSER.use() as chromium,
        opened(chromium, size, _only_once(page.source)) as tab,
    ):
        player = Player(page, chromium, tab)
        player.load(setup | {"meters": page.meters})
        yield player
