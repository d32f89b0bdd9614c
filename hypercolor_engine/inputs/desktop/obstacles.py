"""Why a desktop cannot be captured, and what to do about it."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

type Code = Literal["blocked_permissions", "no_interactive_session", "unavailable"]

_START_IN_SESSION = "start the engine from the desktop session, as the user who is logged in"
_MAC_CHECKS = {
    "Screen Recording": "CGPreflightScreenCaptureAccess",
    "Input Monitoring": "CGPreflightListenEventAccess",
}


class Obstacle(NamedTuple):
    """`is_passing` tells whether it can go away while the engine runs."""

    code: Code
    message: str
    remedy: str
    is_passing: bool = True

    def __str__(self) -> str:
        return f"{self.message}; {self.remedy}"


class DesktopError(Exception):
    """Capture met an obstacle."""

    def __init__(self, code: Code, message: str, remedy: str, *, is_passing: bool = True) -> None:
        self.obstacle = Obstacle(code, message, remedy, is_passing)
        super().__init__(str(self.obstacle))


def check_platform(library: str, mac_permission: str) -> None:
    """Raise what can be known without connecting to a display."""
    if find_spec(library) is None:
        remedy = (
            "run the engine on the computer itself, installed from a clone with "
            "`pip install '.[desktop]'`"
        )
        raise DesktopError(
            "unavailable", "the desktop extra is not installed", remedy, is_passing=False
        )
    if sys.platform == "darwin":
        # Without leave, macOS hands out the wallpaper and no keys, and reports no error.
        graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
        if not ctypes.CFUNCTYPE(ctypes.c_bool)((_MAC_CHECKS[mac_permission], graphics))():
            remedy = f"allow {mac_permission} under Privacy & Security, and restart the engine"
            raise DesktopError("blocked_permissions", "macOS has not allowed it", remedy)
    if sys.platform == "linux":
        # Xwayland would answer, with a black screen and the keys of a few windows.
        if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
            remedy = "choose an X11 session at the login screen"
            raise DesktopError("unavailable", "Wayland is not supported", remedy, is_passing=False)
        if not os.environ.get("DISPLAY"):
            raise DesktopError(
                "no_interactive_session", "DISPLAY is not set", _START_IN_SESSION, is_passing=False
            )


@contextmanager
def x_display() -> Iterator[Any]:
    """Connect to the X server. Its refusal or its end is raised as a DesktopError."""
    from Xlib import display, error

    name = os.environ["DISPLAY"]
    try:
        connection = display.Display(name)
        try:
            yield connection
        finally:
            with suppress(error.ConnectionClosedError):
                connection.close()
    except (error.DisplayError, error.ConnectionClosedError, OSError) as failure:
        # The server's own reason arrives as bytes, and the socket's as text.
        if isinstance(getattr(failure, "msg", None), bytes):
            remedy = f"{_START_IN_SESSION}, or set XAUTHORITY to that session's file"
            message = f"the display {name} refuses the engine"
            raise DesktopError("blocked_permissions", message, remedy) from None
        remedy = "log in to the desktop, and capture resumes by itself"
        message = f"the display {name} does not answer"
        raise DesktopError("no_interactive_session", message, remedy) from None
