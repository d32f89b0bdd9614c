"""Starts and ends Chromium."""

import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import cast

from ...tether import Tethered, bare_environment
from ...waiting import Timer
from ..own import OwnEffectError
from .devtools import BrowserLostError, DevTools
from .finding import find_chromium, why_unavailable

_START_LIMIT_S = 40.0
_LINGER_S = 2.0

# Chromium takes its pipes as descriptors 3 and 4. The limit is on each process's memory, in KiB.
_LAUNCH = 'ulimit -c 0; ulimit -d 2097152; exec nice -n 5 "$@" 3<&0 4>&1 </dev/null >/dev/null'
_FEATURES_OFF = (
    "AutofillServerCommunication,BackForwardCache,HttpsUpgrades,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,SpareRendererForSitePerProcess,Translate,"
    "WebRtcHideLocalIpsWithMdns,WebUIOmniboxAimPopup,WebUIOmniboxPopup,InitialWebUI"
)
_FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--mute-audio",
    "--hide-scrollbars",
    "--deny-permission-prompts",
    "--password-store=basic",
    "--use-mock-keychain",
    "--force-color-profile=srgb",
    "--js-flags=--max-old-space-size=512",
    # Nothing is sent that a page did not ask for.
    "--disable-background-networking",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    # Some components are asked for despite that.
    "--component-updater=url-source=about:blank",
    "--disable-default-apps",
    "--disable-domain-reliability",
    "--disable-extensions",
    "--disable-sync",
    "--no-pings",
    f"--disable-features={_FEATURES_OFF}",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    # Every tab is in use, though none is looked at.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    # Drawing is in software, so a stranger's shader cannot hang the desktop's graphics card.
    "--disable-accelerated-2d-canvas",
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
)


class Chromium:
    """One browser process tree, with a profile of its own."""

    def __init__(self, flags: Sequence[str]) -> None:
        if (program := find_chromium()) is None:
            raise OwnEffectError(why_unavailable())
        home = tempfile.mkdtemp(prefix="hypercolor-")
        # Chromium refuses to start as root with its sandbox on.
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [program, *_FLAGS, *flags, *as_root, f"--user-data-dir={home}/profile"]
        with tempfile.TemporaryFile() as last_words:
            self._process = process = Tethered(
                ["/bin/sh", "-c", _LAUNCH, "browser", *command],
                scratch=Path(home),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=last_words,
                env=bare_environment() | {"HOME": home, "TMPDIR": home},
            )
            assert process.stdin
            self.devtools = DevTools(process.stdin, cast(BufferedReader, process.stdout))
            try:
                self.devtools.call("", "Browser.getVersion", _START_LIMIT_S)
            except (BrowserLostError, TimeoutError):
                self.end()
                last_words.seek(0)
                words = last_words.read(4096).decode(errors="replace").strip().splitlines()
                cause = next((line for line in words if "FATAL" in line), "".join(words[-1:]))
                raise OwnEffectError(
                    f"Chromium did not start: {cause[:300] or 'it gave no reason'}"
                ) from None

    def end(self) -> None:
        self.devtools.is_open = False
        self._process.end()


class OnDemand:
    """A browser that runs while it has users, and is started again if it was lost."""

    def __init__(self, *flags: str) -> None:
        self._flags = flags
        self._lock = threading.Lock()
        self._chromium: Chromium | None = None
        self._users = self._uses = 0

    @contextmanager
    def use(self) -> Iterator[Chromium]:
        with self._lock:
            if not (self._chromium and self._chromium.devtools.is_open):
                self._end()
                self._chromium = Chromium(self._flags)
            chromium = self._chromium
            self._users += 1
            self._uses += 1
        try:
            yield chromium
        finally:
            with self._lock:
                self._users -= 1
                # Previews come one after another, and should not each wait for a start.
                Timer(_LINGER_S, partial(self._end_if_unused, self._uses)).start()

    def _end_if_unused(self, uses: int) -> None:
        with self._lock:
            if not self._users and uses == self._uses:
                self._end()

    def _end(self) -> None:
        if self._chromium:
            self._chromium.end()
        self._chromium = None
