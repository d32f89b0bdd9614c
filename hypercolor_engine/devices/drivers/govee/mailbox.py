"""Local UDP port 4002, to which every Govee lamp answers and which other programs want too.

It is bound only while an answer is awaited. It is never shared with another program: the system
gives each answer to just one socket, so we would take theirs or miss ours.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from ...driver import DeviceError

ANSWER_PORT = 4002
_BIND_EVERY_S = 0.05

type Reader = Callable[[bytes, str], None]


class PortTakenError(DeviceError):
    """No lamp can be heard. They can still be told what to show."""

    def __init__(self) -> None:
        super().__init__(
            f"another program, such as Home Assistant's Govee integration, holds UDP port "
            f"{ANSWER_PORT}, so no Govee lamp can be heard"
        )


class Mailbox:
    """Gives every packet, with its sender's address, to all who are listening."""

    def __init__(self) -> None:
        self._readers: list[Reader] = []
        self._socket: socket.socket | None = None

    @asynccontextmanager
    async def listening(self, reader: Reader, patience_s: float) -> AsyncIterator[socket.socket]:
        """Yield the socket. Another program may hold the port as briefly, so wait for it."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + patience_s
        while (udp := self._socket or self._bind()) is None:
            if loop.time() >= deadline:
                raise PortTakenError
            await asyncio.sleep(_BIND_EVERY_S)
        self._readers.append(reader)
        try:
            yield udp
        finally:
            self._readers.remove(reader)
            if not self._readers:
                self._socket = None
                loop.remove_reader(udp)
                udp.close()

    def _bind(self) -> socket.socket | None:
        udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            udp.bind(("", ANSWER_PORT))
        except OSError as error:
            udp.close()
            if error.errno in (errno.EADDRINUSE, errno.EACCES):
                return None
            raise
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        asyncio.get_running_loop().add_reader(udp, self._deliver, udp)
        self._socket = udp
        return udp

    def _deliver(self, udp: socket.socket) -> None:
        with suppress(OSError):
            packet, (sender, _) = udp.recvfrom(4096)
            for reader in self._readers:
                reader(packet, sender)


MAILBOX = Mailbox()
