"""`hypercolor serve`."""

import json
import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click

from .. import __version__
from ..server.sign_in import SignInCodes, sign_in_link
from ..store.folder import StartError
from .client import DEFAULT_PORT
from .options import data_dir_option, data_folder

_LAST_RESORT_S = 10.0
_OPEN_FILES = 8192
_M_ARENA_MAX = -8
_OOM_SCORE = "500"

_LOGGER = logging.getLogger(__name__)


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "level": record.levelname,
            "logger": record.name,
            "message": super().format(record),
        }
        return json.dumps(entry)


@click.command()
@data_dir_option
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="The port to listen on; 0 takes a free one.",
)
@click.option("--demo", is_flag=True, help="Add a room of virtual devices and play an effect.")
@click.option(
    "--no-discovery",
    is_flag=True,
    help="Never look for devices or announce the engine. It only contacts devices that were added.",
)
@click.option(
    "--managed",
    is_flag=True,
    help="Run under a supervisor: report readiness on stdout, log as JSON lines, "
    "take a free port if this one is busy, and stop when stdin closes.",
)
def serve(host: str, port: int, demo: bool, no_discovery: bool, managed: bool) -> None:
    """Run the engine."""
    _set_up_logging(as_json=managed)
    _allow_enough_files()
    _share_one_heap()
    # The frame's matrix products are tiny, and a pool of threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import asyncio

    from ..server.serve import serve as run

    folder = data_folder()

    def announce(url: str, codes: SignInCodes, _stop: Callable[[], None]) -> None:
        click.echo(f"Hypercolor {__version__} is at {url}, with its token in {folder.token_file}")
        # A service's log is no place for a code.
        if demo or sys.stdout.isatty():
            click.echo(f"Open the Studio: {sign_in_link(url, codes.issue())}")

    ports, on_ready = ([port, 0], _obey_supervisor) if managed else ([port], announce)

    async def run_and_exit() -> None:
        await run(folder, host, ports, demo=demo, discovers=not no_discovery, on_ready=on_ready)
        # All is saved. A normal exit would wait on any sound card or name look-up that is stuck.
        os._exit(0)

    try:
        # Windows' default loop has no add_reader.
        asyncio.run(run_and_exit(), loop_factory=asyncio.SelectorEventLoop)
    except StartError as error:
        _LOGGER.error("Cannot start: %s", error)
        sys.exit(1)


def _allow_enough_files() -> None:
    """Each device and client has a socket, and the usual limit is 1,024, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _share_one_heap() -> None:
    """Else glibc gives threads up to eight heaps a core, and each keeps what was freed in it."""
    if sys.platform == "linux":
        import ctypes

        with suppress(AttributeError):  # musl has one heap, and no such call.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _set_up_logging(*, as_json: bool) -> None:
    handler = logging.StreamHandler()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if as_json else plain)
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("hypercolor_engine").setLevel(logging.INFO)
    logging.captureWarnings(True)


def _obey_supervisor(url: str, _codes: SignInCodes, stop: Callable[[], None]) -> None:
    def stop_when_orphaned() -> None:
        while os.read(sys.stdin.fileno(), 4096):
            pass
        stop()
        # With the supervisor gone, nobody else would kill a hung engine.
        time.sleep(_LAST_RESORT_S)
        os._exit(1)

    threading.Thread(target=stop_when_orphaned, name="supervisor", daemon=True).start()
    # Short of memory, the kernel should end the lights before it ends the rest of the house.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text(_OOM_SCORE)
    click.echo(json.dumps({"ready": True, "url": url, "version": __version__}))
