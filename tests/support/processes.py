"""What a process holds, and whether it has ended."""

from contextlib import suppress

import numpy as np
import psutil

# Megabytes, file handles, threads and children.
_SLACK = (3, 2, 2, 0)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def children(engine):
    """Leave out the shell that waits beside each to end it."""
    found = []
    for child in psutil.Process(engine.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [] if child.name() == "sh" else [child]
    return found


def holdings(pid):
    process = psutil.Process(pid)
    megabytes = round(process.memory_info().rss / 1e6, 1)
    return megabytes, process.num_fds(), process.num_threads(), len(process.children())


def assert_flat(held, slack=_SLACK):
    """Compare the last third of the samples with the second. The first is for warming up."""
    _, earlier, later = (np.median(part, axis=0) for part in np.array_split(np.array(held), 3))
    assert (later - earlier <= slack).all(), held
