"""One tab, which shares no process, storage or cookie with any other."""

import base64
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING, Any

from ...model.errors import Json
from ...waiting import Flag
from ..own import OwnEffectError
from .chromium import Chromium
from .devtools import BrowserLostError, RefusedError

if TYPE_CHECKING:
    from PIL.Image import Image

LOAD_LIMIT_S = 20.0
_SETTLE_S = 0.3
_CRASHED = "it crashed, or ran out of memory"

# Given a request or its call for a password, it returns the answering command and its arguments.
type Gate = Callable[[Json], tuple[str, Json]]


class Tab:
    """Every request passes the gate. Calls raise TimeoutError if the page hangs."""

    def __init__(self, chromium: Chromium, session: str, gate: Gate) -> None:
        self._devtools, self._session, self._gate = chromium.devtools, session, gate
        self._has_crashed = False
        self._loaded = Flag()
        self._frames: list[Json] = []
        self._receipts: list[int] = []
        self._is_filming = self._is_minimized = False
        self._settled_at: float | None = None
        self._devtools.listeners[session] = self._on_event

    def call(self, method: str, limit_s: float = LOAD_LIMIT_S, /, **params: Any) -> Json:
        self.check()
        return self._devtools.call(self._session, method, limit_s, **params)

    def check(self) -> None:
        if not self._devtools.is_open:
            raise BrowserLostError("Chromium has ended")
        if self._has_crashed:
            raise OwnEffectError(_CRASHED)

    def load(self, url: str) -> bool:
        """Open an address, and tell whether all of it arrived in time."""
        self._loaded.clear()
        if error := self.call("Page.navigate", url=url).get("errorText"):
            raise OwnEffectError(f"it could not be loaded ({error})")
        deadline = monotonic() + LOAD_LIMIT_S
        while not self._loaded.wait(0.1) and monotonic() < deadline:
            self.check()
        return self._loaded.is_set()

    def minimize(self, is_minimized: bool) -> None:
        """Spare the browser the painting, which is half its work for a simple canvas."""
        if is_minimized != self._is_minimized:
            self._is_minimized = is_minimized
            window = self.call("Browser.getWindowForTarget")["windowId"]
            state = {"windowState": "minimized" if is_minimized else "normal"}
            self.call("Browser.setWindowBounds", windowId=window, bounds=state)

    def stop_filming(self) -> None:
        if self._is_filming:
            self.call("Page.stopScreencast")
            self._is_filming, self._frames, self._receipts = False, [], []

    def screenshot(self) -> "Image":
        self.minimize(False)
        return _decoded(self.call("Page.captureScreenshot", optimizeForSpeed=True)["data"])

    def new_picture(self, least_width: int | None = None) -> "Image | None":
        """Return what the tab shows, if that has changed. The first call starts the filming."""
        if not self._is_filming:
            picture, self._is_filming = self.screenshot(), True
            size = {"maxWidth": least_width, "maxHeight": least_width} if least_width else {}
            self.call("Page.startScreencast", format="png", **size)
            return picture
        frames = [self._frames.pop(0) for _ in range(len(self._frames))]
        self._receipts += [frame["sessionId"] for frame in frames]
        is_burst = len(self._receipts) > 1
        # The browser films only a few frames ahead of its receipts. With one for each call, it
        # encodes no picture that would be dropped.
        if self._receipts:
            self._tell("Page.screencastFrameAck", sessionId=self._receipts.pop(0))
        if frames:
            self._settled_at = monotonic() + _SETTLE_S if is_burst else None
            return _decoded(frames[-1]["data"])
        # The last change of a burst may be among the frames that it left out.
        if self._settled_at and monotonic() > self._settled_at:
            self._settled_at = None
            return self.screenshot()
        return None

    def _tell(self, method: str, /, **params: Any) -> None:
        self._devtools.tell(self._session, method, **params)

    def _on_event(self, event: str, params: Json) -> None:
        match event:
            case "Fetch.requestPaused" | "Fetch.authRequired":
                method, answer = self._gate(params)
                self._tell(method, requestId=params["requestId"], **answer)
            case "Page.screencastFrame":
                self._frames.append(params)
            case "Page.frameStoppedLoading" | "Page.loadEventFired":
                self._loaded.set()
            case "Page.javascriptDialogOpening":
                self._tell("Page.handleJavaScriptDialog", accept=False)
            case "Inspector.targetCrashed" | "Inspector.detached":
                self._has_crashed = True
                self._devtools.abandon(self._session, OwnEffectError(_CRASHED))


def _decoded(data: str) -> "Image":
    from PIL import Image

    return Image.open(io.BytesIO(base64.b64decode(data)), formats=["PNG"]).convert("RGBA")


@contextmanager
def opened(chromium: Chromium, size: tuple[int, int], gate: Gate) -> Iterator[Tab]:
    """Open an empty tab."""

    def ask(method: str, /, **params: Any) -> Json:
        try:
            return chromium.devtools.call("", method, LOAD_LIMIT_S, **params)
        except TimeoutError:
            chromium.end()
            raise BrowserLostError("Chromium stopped answering") from None

    context = ask("Target.createBrowserContext")
    session = None
    try:
        ask("Browser.setDownloadBehavior", behavior="deny", **context)
        target = ask("Target.createTarget", url="about:blank", **context)
        session = ask("Target.attachToTarget", flatten=True, **target)["sessionId"]
        tab = Tab(chromium, session, gate)
        tab.call("Inspector.enable")
        tab.call("Page.enable")
        tab.call("Fetch.enable", handleAuthRequests=True)
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        tab.call("Emulation.setDeviceMetricsOverride", **metrics)
        yield tab
    finally:
        chromium.devtools.listeners.pop(session or "", None)
        with suppress(BrowserLostError, RefusedError):
            ask("Target.disposeBrowserContext", **context)
