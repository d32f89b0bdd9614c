"""Finds Chromium."""

import os
import shutil
import sys

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium() -> str | None:
    """Return the browser's path, if there is one that can be used."""
    return next(filter(None, map(shutil.which, _NAMES)), None) if os.name == "posix" else None


def why_unavailable() -> str | None:
    """Return why nothing that needs a browser can be shown, with the remedy."""
    if find_chromium():
        return None
    if sys.platform == "win32":
        return "it needs Chromium, which is not driven on Windows; use an engine on Linux or macOS"
    return (
        "it needs Chromium, and none is on the engine's PATH; install it (on Debian: "
        "apt install chromium) and rescan the effects, or use an engine on a machine that has it"
    )
