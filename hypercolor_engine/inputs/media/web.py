"""A web page as a picture. Its browser is not the one for pages, which has no network."""

from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

import numpy as np

from ...effects.own import OwnEffectError
from ...effects.pages.chromium import OnDemand
from ...effects.pages.devtools import BrowserLostError, RefusedError
from ...effects.pages.tab import Tab, opened
from ...model.addresses import WEB_SCHEMES
from ...model.errors import Json
from ...model.media import WebViewport
from ...store.assets import MediaError
from .feed import Feed, Need, cropped

if TYPE_CHECKING:
    from PIL.Image import Image

WINDOW = (1280, 720)
_FPS = 15
_CHECK_EVERY_S = 2.0
# Dashboards fetch what they show after they have loaded.
_SNAPSHOT_DELAY_S = 1.5
_STATUS = "performance.getEntriesByType('navigation')[0].responseStatus"

_BROWSER = OnDemand()


class WebPage(Feed):
    """A user name and password in the URL go only to that site, and only if it asks."""

    backend = "chromium"

    def __init__(self, source: WebViewport, need: Need) -> None:
        super().__init__(source.origin, need)
        self._source, self._parts = source, urlsplit(source.url)
        self._answered: set[str] = set()

    def play(self) -> None:
        self._answered = set()
        try:
            with _BROWSER.use() as chromium, opened(chromium, WINDOW, self._gate) as tab:
                self._load(tab)
                if self._source.render == "live":
                    self._follow(tab)
                elif not self.stopping.wait(_SNAPSHOT_DELAY_S):
                    self._show(tab.screenshot())
        except TimeoutError:
            raise MediaError("the page does not answer") from None
        except (OwnEffectError, BrowserLostError, RefusedError) as error:
            raise MediaError(str(error)) from None

    def _load(self, tab: Tab) -> None:
        tab.load(self._parts._replace(netloc=self._parts.netloc.rpartition("@")[2]).geturl())
        # A page may already be on its way to another.
        with suppress(RefusedError):
            status = tab.call("Runtime.evaluate", expression=_STATUS)["result"].get("value")
            if isinstance(status, int) and status >= 400:
                raise MediaError(f"the site answered with status {status}")

    def _follow(self, tab: Tab) -> None:
        part = self._source.viewport
        longer = max(part.width * WINDOW[0], part.height * WINDOW[1])
        film_width = round(WINDOW[0] * min(self.need.longest / longer, 1))
        checked_at = monotonic()
        while not self.stopping.wait(1 / _FPS):
            with suppress(RefusedError):
                if picture := tab.new_picture(film_width):
                    self._show(picture)
                # A page that hangs or has crashed would pass for a still one.
                if monotonic() > checked_at + _CHECK_EVERY_S:
                    tab.call("Runtime.evaluate", expression="0")
                    checked_at = monotonic()

    def _show(self, picture: "Image") -> None:
        from PIL import Image

        part = Image.fromarray(cropped(np.asarray(picture.convert("RGB")), self._source.viewport))
        part.thumbnail((self.need.longest,) * 2, Image.Resampling.BOX)
        self.show(np.asarray(part))

    def _gate(self, paused: Json) -> tuple[str, Json]:
        if challenge := paused.get("authChallenge"):
            answer = self._sign_in(paused["requestId"], challenge)
            return "Fetch.continueWithAuth", {"authChallengeResponse": answer}
        if paused["request"]["url"].partition(":")[0] in WEB_SCHEMES:
            return "Fetch.continueRequest", {}
        return "Fetch.failRequest", {"errorReason": "AccessDenied"}

    def _sign_in(self, request: str, challenge: Json) -> Json:
        parts = self._parts
        is_own = _site(challenge["origin"]) == _site(self._source.url)
        if parts.username is None or not is_own or request in self._answered:
            return {"response": "CancelAuth"}
        self._answered.add(request)
        login = {"username": unquote(parts.username), "password": unquote(parts.password or "")}
        return {"response": "ProvideCredentials", **login}


def _site(url: str) -> tuple[object, ...]:
    parts = urlsplit(url)
    return parts.scheme, parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
