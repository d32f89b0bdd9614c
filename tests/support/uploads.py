"""Sends a file to a running engine."""

import base64

CHUNK_BYTES = 512 * 1024


def upload(engine, content):
    known = {"size": len(content)}
    for start in range(0, len(content), CHUNK_BYTES):
        data = base64.b64encode(content[start : start + CHUNK_BYTES]).decode()
        known = {"upload_id": engine.call("upload_chunk", data=data, **known)["upload_id"]}
    return known["upload_id"]
