"""Runs one engine behind its listener, from taking the data folder to a clean stop."""

import asyncio
import errno
import gc
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager

import uvicorn
from filelock import FileLock, Timeout

from ..commands.demo import add_demo_room, has_demo_room
from ..engine import Engine
from ..model.addresses import host_and_port
from ..store.folder import DataFolder, StartError, remove_leftover, write_atomically
from .announce import announced
from .app import make_app
from .identity import Identity
from .sign_in import SignInCodes
from .wire import MAX_REQUEST_BYTES

# An engine that was told to stop a moment ago may still be letting go.
_LOCK_WAIT_S = 2.0
_OBJECTS_BEFORE_COLLECTING = 50_000
_GRACE_S = 2

_LOGGER = logging.getLogger(__name__)

type OnReady = Callable[[str, SignInCodes, Callable[[], None]], None]


class _Server(uvicorn.Server):
    """Sleeps until it is told to stop, where uvicorn would wake ten times a second to look."""

    def __init__(self, config: uvicorn.Config, on_started: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_started = on_started
        self._loop = asyncio.get_running_loop()
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        """Ask for a clean stop, from any thread."""
        self._loop.call_soon_threadsafe(self._stopping.set)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.stop())
        # A handler waits for the loop to wake, and another thread may be given the signal.
        bell, ringer = socket.socketpair()
        with bell, ringer:
            ringer.setblocking(False)
            signal.set_wakeup_fd(ringer.fileno())
            self._loop.add_reader(bell, bell.recv, 64)
            try:
                yield
            finally:
                self._loop.remove_reader(bell)
                signal.set_wakeup_fd(-1)

    async def main_loop(self) -> None:
        self._on_started()
        await self._stopping.wait()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn raises if it says goodbye on a WebSocket that the client has just closed.
        connections = self.server_state.connections
        while closing := [each.transport for each in connections if each.transport.is_closing()]:
            for transport in closing:
                transport.abort()
            await asyncio.sleep(0)
        await super().shutdown(sockets)


async def serve(
    folder: DataFolder,
    host: str,
    ports: list[int],
    *,
    demo: bool,
    discovers: bool,
    on_ready: OnReady,
) -> None:
    """Serve on the first free port. `on_ready` gets the URL, the codes and a way to stop."""
    async with AsyncExitStack() as lifetime:
        try:
            lifetime.enter_context(_locked(folder))
            listener = lifetime.enter_context(_listen(host, ports))
            identity = Identity(folder.ensure_id(), folder.ensure_token())
            engine = Engine(folder, discovers=discovers)
        except (OSError, UnicodeDecodeError) as error:
            raise StartError(f"the data folder {folder.path} cannot be used: {error}") from None
        await lifetime.enter_async_context(engine.running())
        if demo and not has_demo_room(engine.state):
            await add_demo_room(engine)

        reachable = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{host_and_port(reachable, listener.getsockname()[1])}"
        codes = SignInCodes()
        config = uvicorn.Config(
            make_app(engine, identity, codes, lifetime),
            lifespan="off",
            ws="websockets-sansio",
            ws_max_size=MAX_REQUEST_BYTES,
            ws_per_message_deflate=False,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=_GRACE_S,
        )
        server: _Server = _Server(config, lambda: on_ready(url, codes, server.stop))
        lifetime.enter_context(_address_noted(engine, url))
        if discovers:
            await lifetime.enter_async_context(announced(identity, *listener.getsockname()[:2]))
        _spare_frames_from_collections()
        await server.serve([listener])


def _spare_frames_from_collections() -> None:
    """Keep Python's cycle collector brief and rare, because no frame is drawn while it runs."""
    gc.freeze()
    # A plan and its stage replace the last ones, and must not count as growth on a large rig.
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)


@contextmanager
def _locked(folder: DataFolder) -> Iterator[None]:
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder.path / "lock")
    try:
        lock.acquire(_LOCK_WAIT_S)
    except Timeout:
        raise StartError(f"another engine is using the data folder {folder.path}") from None
    except OSError as error:  # The lights must work from a read-only folder too.
        _LOGGER.warning("Could not lock the data folder: %s", error)
    try:
        yield
    finally:
        lock.release()


def _listen(host: str, ports: list[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, ports[0]), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and len(ports) > 1:
            return _listen(host, ports[1:])
        raise StartError(f"cannot listen on {host_and_port(host, ports[0])}: {error}") from None
    # Without this a reply's body would wait for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def _address_noted(engine: Engine, url: str) -> Iterator[None]:
    try:
        write_atomically(engine.folder.address_file, f"{url}\n".encode())
    except OSError as error:  # The lights must work on a full disk too.
        _LOGGER.warning("Could not note the address for the command line: %s", error)
        engine.saver.save_soon(engine.state)  # So that diagnose knows of it, until it is mended.
    try:
        yield
    finally:
        remove_leftover(engine.folder.address_file)
