"""Sends a file to the engine, which may be on another machine."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from .calls import ask
from .options import client

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_CHUNK_BYTES = 512 * 1024


@contextmanager
def uploaded(path: Path) -> Iterator[str]:
    """Give the `upload_id` of a file, and leave nothing behind if no command takes it."""
    if not (size := path.stat().st_size):
        raise click.ClickException(f"{path} is empty")
    upload_id = ask("upload_chunk", size=size, data="")["upload_id"]
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                ask("upload_chunk", upload_id=upload_id, data=base64.b64encode(chunk).decode())
        yield upload_id
    finally:
        with suppress(click.ClickException):
            client().call("cancel_upload", {"upload_id": upload_id})
