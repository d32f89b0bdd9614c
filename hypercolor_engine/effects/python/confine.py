"""What the child does to itself before it runs a user's file.

This keeps a mistake from harming the engine or the machine. It is no sandbox.
"""

import faulthandler
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

_NICENESS = 5


def take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes to the engine out of reach of whatever reads or writes the standard ones."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # After a crash or a hang, the engine looks there for the line.
    faulthandler.enable(os.dup(2), all_threads=False)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in range(3):
        os.dup2(nowhere, standard)
    return questions, answers


def confine(engine_pid: int, memory_mb: int) -> None:
    """Give way to the engine when memory or time is short. On Windows, also end with it."""
    if sys.platform == "win32":
        threading.Thread(target=_watch, args=(engine_pid,), daemon=True).start()
    else:
        import resource

        os.nice(_NICENESS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb * 2**20,) * 2)
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def _watch(engine_pid: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(engine_pid).wait()
    os._exit(1)
