"""The commands that bring in a file too large for one request."""

from ..engine import Engine
from ..model import schema
from ..model.errors import CommandError, Json, MissingArgumentError
from ..model.schema import optional, required
from ..store.uploads import MAX_UPLOAD_BYTES
from .table import command

UPLOAD_HELP = "A file that was sent with upload_chunk"


@command(
    "Upload chunk",
    {
        required("data", "The next bytes in base64; 512 KiB of them fit a request"): schema.BASE64,
        optional("size", "With the first chunk: the whole file's bytes"): schema.integer(
            1, MAX_UPLOAD_BYTES
        ),
        optional("upload_id", "With each later chunk: the ID from the first reply"): schema.TEXT,
        optional("offset", "Where the chunk goes; after the last unless given"): schema.integer(0),
    },
    mcp=None,
    idempotent=False,
)
async def upload_chunk(
    engine: Engine,
    data: bytes,
    size: int | None = None,
    upload_id: str | None = None,
    offset: int | None = None,
) -> Json:
    """Send a file of up to 512 MiB in pieces, for a command that takes an `upload_id`.

    An upload that is left alone for ten minutes is deleted.
    """
    if upload_id is not None:
        upload = engine.uploads.find(upload_id)
    elif size is not None:
        upload = engine.uploads.begin(size)
    else:
        raise MissingArgumentError("size")
    try:
        await engine.uploads.write(upload, upload.received if offset is None else offset, data)
    except CommandError:
        if upload_id is None:
            engine.uploads.discard(upload.id)
        raise
    return {"upload_id": upload.id, "received": upload.received, "size": upload.size}


@command("Cancel upload", {required("upload_id", UPLOAD_HELP): schema.TEXT}, mcp=None)
async def cancel_upload(engine: Engine, upload_id: str) -> Json:
    """Delete an upload that will not be used."""
    engine.uploads.discard(upload_id)
    return {"cancelled": True}
