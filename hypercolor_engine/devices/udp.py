"""The UDP transport: sockets that never block, for frames, questions and discovery."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..model.addresses import host_and_port
from ..model.devices import Hardware
from .driver import DeviceError, Driver

DISCOVERY_S = 1.5
_SEND_BUFFER_BYTES = 1024 * 1024
_LARGEST_PACKET = 65535
_TRIES, _TRY_S = 4, 1.0
_MOST_ANSWERS = 4096


def is_ip_address(host: str) -> bool:
    """Tell an address from a name."""
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


async def open_udp(host: str, port: int, *, broadcast: bool = False) -> socket.socket:
    """Return a connected socket. A receiver that refuses packets makes later sends raise."""
    if is_ip_address(host):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        address: tuple[object, ...] = (host, port)
    else:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_DGRAM)
        # LED controllers seldom listen on IPv6, and UDP cannot tell.
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, broadcast)
        udp.connect(address)
    except OSError:
        udp.close()
        raise
    return udp


class UdpDriver(Driver):
    """Sends its frames with `send_packet`, to the setting `host` at `stream_port`."""

    transport = "network"
    connectionless = True
    may_broadcast = False
    _socket: socket.socket | None = None

    @property
    def stream_port(self) -> int:
        return int(self.config["port"])

    @property
    def address(self) -> str:
        return host_and_port(self.config["host"], self.config.get("port") or self.stream_port)

    async def open(self, hardware: Hardware) -> None:
        host = self.config["host"]
        self._socket = await open_udp(host, self.stream_port, broadcast=self.may_broadcast)
        self.send_packet: Callable[[bytes | bytearray], int] = self._socket.send

    async def close(self) -> None:
        if self._socket:
            self._socket.close()


async def ask[T](host: str, port: int, question: bytes, read: Callable[[bytes], T | None]) -> T:
    """Repeat a question until a packet comes back of which `read` makes something."""
    loop = asyncio.get_running_loop()
    with await open_udp(host, port) as udp:
        for _ in range(_TRIES):
            udp.send(question)
            with suppress(TimeoutError):
                async with asyncio.timeout(_TRY_S):
                    for _ in range(_MOST_ANSWERS):
                        if (answer := read(await loop.sock_recv(udp, _LARGEST_PACKET))) is not None:
                            return answer
    raise DeviceError(f"{host_and_port(host, port)} did not answer within {_TRIES * _TRY_S:g} s")


def broadcast_addresses() -> list[str]:
    """Return the broadcast address of each IPv4 network that this machine is on."""
    import ifaddr

    networks = {
        ipaddress.IPv4Network((address.ip, address.network_prefix), strict=False)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    }
    return [str(network.broadcast_address) for network in networks if network.num_addresses > 2]


async def canvass(
    question: bytes, hosts: Iterable[str], port: int, *, local_port: int = 0
) -> list[tuple[bytes, str]]:
    """Send a question twice to each IPv4 address, and return every answer with its sender."""
    loop = asyncio.get_running_loop()
    answers: list[tuple[bytes, str]] = []
    targets = [(await loop.getaddrinfo(host, port, family=socket.AF_INET))[0][4] for host in hosts]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        udp.bind(("", local_port))
        for _ in range(2):
            for target in targets:
                with suppress(OSError):  # One network that is down must not hide the others.
                    udp.sendto(question, target)
            with suppress(TimeoutError):
                async with asyncio.timeout(DISCOVERY_S / 2):
                    while len(answers) < _MOST_ANSWERS:
                        with suppress(ConnectionResetError):  # Windows tells of a closed port.
                            packet, sender = await loop.sock_recvfrom(udp, _LARGEST_PACKET)
                            answers.append((packet, sender[0]))
    return answers
