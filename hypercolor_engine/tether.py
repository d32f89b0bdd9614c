"""Child processes that end with the engine, however that ends.

Beside each child waits a shell, on a pipe that only the engine holds open. When the pipe closes,
the shell kills the child's process group. Windows has no such shell: there ffmpeg ends at its next
write, and a Python child watches the engine itself.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_INHERITED = ("PATH", "TZ", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "SYSTEMROOT")
# The pause is for the killed to finish what they were writing.
_WATCH = """
trap '' HUP INT TERM
read group && { read _; kill -9 "-$group"; }
[ -z "$1" ] || { sleep 0.3; rm -rf "$1"; }
"""


def bare_environment() -> dict[str, str]:
    """Return the variables that a stranger's code may see. The engine's own may hold tokens."""
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


class Tethered(subprocess.Popen[bytes]):
    """Whatever it starts ends with it, and its `scratch` folder is then deleted."""

    def __init__(self, command: Sequence[str], scratch: Path | None = None, **how: Any) -> None:
        self._watcher = None if sys.platform == "win32" else _watcher(scratch)
        try:
            super().__init__(command, process_group=0, **how)
            if self._watcher and self._watcher.stdin:
                self._watcher.stdin.write(b"%d\n" % self.pid)
        except OSError:
            self._let_go()
            raise

    def end(self) -> None:
        """Kill it, and wait until it has gone."""
        self._let_go()
        self.kill()
        self.wait()

    def _let_go(self) -> None:
        if self._watcher and self._watcher.stdin:
            self._watcher.stdin.close()
            self._watcher.wait()


def _watcher(scratch: Path | None) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCH, "tether", scratch or ""],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=bare_environment(),
        # So that it outlives a kill of the engine's own group.
        process_group=0,
    )
