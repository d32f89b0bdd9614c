"""The UDP transport: a socket to one receiver that never blocks."""

import asyncio
import ipaddress
import socket

_SEND_BUFFER_BYTES = 1024 * 1024


async def open_udp(host: str, port: int) -> socket.socket:
    """Return a connected socket. A receiver that refuses packets makes later sends raise."""
    try:
        family = socket.AF_INET6 if ipaddress.ip_address(host).version == 6 else socket.AF_INET
        address: tuple[object, ...] = (host, port)
    except ValueError:
        found = await asyncio.get_running_loop().getaddrinfo(host, port, type=socket.SOCK_DGRAM)
        # LED controllers seldom listen on IPv6, and UDP cannot tell.
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    udp = socket.socket(family, socket.SOCK_DGRAM)
    try:
        udp.setblocking(False)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        udp.connect(address)
    except OSError:
        udp.close()
        raise
    return udp


def host_and_port(host: str, port: int) -> str:
    """Return an address as it is written in a URL."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
