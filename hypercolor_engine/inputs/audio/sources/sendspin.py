"""A Sendspin player, which Music Assistant can put in a group with its speakers."""

import asyncio
import errno
import time
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from .... import __version__
from ..sizes import SAMPLE_RATE
from .blocks import AudioError, Blocks
from .group import CONNECT_S, Member, Playout

if TYPE_CHECKING:
    from aiohttp import ClientSession
    from aiohttp.web import WebSocketResponse
    from aiosendspin.client import AudioFormat, SendspinClient

PORT = 8927
# Another player on this machine may have the usual one.
_OWN_PORTS = range(8928, 8938)
_CHANNELS = 2
_BUFFER_BYTES = 3 * SAMPLE_RATE * _CHANNELS * 2
_CHECK_S = 0.25
_FOUND_S = 10.0
_LOOK_AGAIN_S = 10.0


class SendspinMember(Member):
    """Calls the server that the user named, or else announces itself and waits to be called."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._playout = Playout()

    def blocks(self) -> Blocks:
        return self.play(self._playout.take, lambda: bool(self._playout))

    async def attend(self, key: bytes) -> None:
        await asyncio.to_thread(import_module, "aiosendspin.client")
        from aiohttp import ClientSession

        # The library leaves a session of its own open if its goodbye fails.
        async with ClientSession() as session, AsyncExitStack() as cleanup:
            client = await self._client(key, session)
            cleanup.push_async_callback(_say_goodbye, client)
            if self.choice.source:
                await self._call(client)
            else:
                await self._be_called(client, cleanup)

    async def _client(self, key: bytes, session: "ClientSession") -> "SendspinClient":
        from aiosendspin.client import SendspinClient
        from aiosendspin.models.core import DeviceInfo
        from aiosendspin.models.player import ClientHelloPlayerSupport, SupportedAudioFormat
        from aiosendspin.models.types import AudioCodec, Roles
        from aiosendspin.noise.keys import Identity
        from aiosendspin.noise.trust_store import InMemoryClientPairingStore

        pcm = SupportedAudioFormat(AudioCodec.PCM, _CHANNELS, SAMPLE_RATE, 16)
        client = SendspinClient(
            Identity.from_private_bytes(key),
            self.choice.player,
            [Roles.PLAYER],
            session=session,
            pairing_store=InMemoryClientPairingStore(),
            device_info=DeviceInfo("Lights", "Hypercolor", __version__),
            player_support=ClientHelloPlayerSupport([pcm], _BUFFER_BYTES),
        )
        # This player only listens, so a server needs no pairing.
        await client.set_unpaired_access(enabled=True)
        playout = self._playout

        def receive(server_us: int, data: bytes, _format: "AudioFormat", _ahead: int) -> None:
            ahead_us = client.compute_play_time(server_us) - client.now_us()
            at = time.monotonic() + ahead_us / 1e6
            frames = np.frombuffer(data, "<i2", len(data) // 4 * 2).astype(np.float32)
            playout.add(at, (frames[::2] + frames[1::2]) / 65536)

        client.add_audio_chunk_listener(receive)
        client.add_disconnect_listener(playout.clear)
        client.add_stream_clear_listener(lambda _roles: playout.clear())
        client.add_stream_end_listener(lambda _roles: playout.clear())
        return client

    async def _call(self, client: "SendspinClient") -> None:
        from aiohttp import ClientError
        from aiosendspin.noise.driver import HandshakeAbortedError

        gone = asyncio.Event()
        client.add_disconnect_listener(gone.set)
        try:
            async with asyncio.timeout(CONNECT_S):
                await client.connect(f"ws://{self.choice.address}/sendspin")
        # The last two are for a message that the library cannot parse.
        except (ClientError, HandshakeAbortedError, RuntimeError, LookupError, ValueError) as error:
            raise AudioError(f"it cannot be joined ({error})") from None
        self.joined()
        await gone.wait()
        raise AudioError("the server has gone away")

    async def _be_called(self, client: "SendspinClient", cleanup: AsyncExitStack) -> None:
        from aiosendspin.client import ClientListener
        from aiosendspin.util import get_local_ip

        callers = 0
        changed = asyncio.Event()

        async def answer(socket: "WebSocketResponse") -> None:
            nonlocal callers
            callers += 1
            changed.set()
            try:
                await client.attach_websocket(socket)
            finally:
                callers -= 1
                changed.set()

        identity, name = client.identity.peer_id, self.choice.player
        # The library announces the address that it finds at its start, and never another.
        announced = get_local_ip()
        for port in _OWN_PORTS:
            listener = ClientListener(identity, answer, port=port, client_name=name)
            cleanup.push_async_callback(listener.stop)
            try:
                await listener.start()
                break
            except OSError as error:
                if error.errno != errno.EADDRINUSE or port == _OWN_PORTS[-1]:
                    raise
        # The listener does not stop while a server is on the line.
        cleanup.push_async_callback(_say_goodbye, client)

        waiting = asyncio.get_running_loop().call_later(
            _FOUND_S, self.left, f"no Music Assistant has found the player {name} yet"
        )
        cleanup.callback(waiting.cancel)
        while True:
            changed.clear()
            # The library tells of a server that leaves, but not of one that it lets in.
            if client.connected and not self.is_joined:
                waiting.cancel()
                self.joined()
            elif not client.connected and self.is_joined:
                self.left("Music Assistant has gone away")
            if not callers and get_local_ip() != announced:
                raise AudioError("this machine's address has changed")
            wait_s = None if client.connected else _CHECK_S if callers else _LOOK_AGAIN_S
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), wait_s)


async def _say_goodbye(client: "SendspinClient") -> None:
    from aiosendspin.models.types import GoodbyeReason

    # After any other reason, the server would not call again when the engine is back.
    await client.disconnect(GoodbyeReason.RESTART)
