"""A device's address, between what people type and the engine's config."""

from collections.abc import Mapping
from contextlib import suppress
from ipaddress import IPv6Address
from typing import Any

from yarl import URL


class BadAddressError(ValueError):
    """The text is not an address."""


def parse_address(text: str) -> dict[str, Any]:
    """Return `host`, and `port` if given, from "host", "host:port" or a pasted URL."""
    text = text.strip()
    with suppress(ValueError):
        return {"host": str(IPv6Address(text))}
    with suppress(ValueError):
        url = URL(text if "://" in text else f"//{text}")
        if url.host:
            port = url.explicit_port
            return {"host": url.host} | ({} if port is None else {"port": port})
    raise BadAddressError(text)


def format_address(config: Mapping[str, Any], usual_port: int = 80) -> str:
    """Return an HTTP device's address as people type it, without the usual port."""
    host, port = str(config["host"]), config.get("port")
    if port in (None, usual_port):
        return host
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
