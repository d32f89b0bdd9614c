"""Network addresses as text."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

WEB_SCHEMES = ("http", "https")
STREAM_SCHEMES = (*WEB_SCHEMES, "rtsp", "rtsps", "rtmp", "rtmps")


def host_and_port(host: str, port: int) -> str:
    """Return an address as it is written in a URL."""
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def origin(url: str, schemes: Sequence[str] = STREAM_SCHEMES) -> str:
    """Return the part of a URL that may be shown, or raise ValueError. The rest may hold a key."""
    with suppress(ValueError):
        parts = urlsplit(url)
        # An @ further on is a password with a bare slash, whose start would pass for the host.
        is_clear = url.count("@") == parts.netloc.count("@") or not {":", "@"} & set(parts.netloc)
        if parts.scheme in schemes and parts.hostname and url.isprintable() and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.rpartition('@')[2] if is_clear else '…'}"
    raise ValueError(f"expected a URL that starts with one of: {', '.join(schemes)}")
