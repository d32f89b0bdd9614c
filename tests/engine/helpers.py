import base64
import io
import json
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from PIL import Image

from tests.support.engine import Refused

BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)
DEFAULT_SCENE = "00000000-0000-0000-0000-000000000000"


def refusal(engine, command, /, **arguments):
    with pytest.raises(Refused) as caught:
        engine.call(command, **arguments)
    return caught.value.error


def blamed(engine, command, /, **arguments):
    """Return the parameter that a bad-argument error names."""
    error = refusal(engine, command, **arguments)
    assert error["code"] == -32602, error
    return error["details"]["parameter"]


def has(document, keys):
    assert set(keys.split()) <= document.keys()


def is_colorful(pixels):
    return len(set(pixels)) > 3


def layer_of(reply):
    (layer,) = reply["zone"]["layers"]
    return layer


def hidden(reply):
    return {each["name"]: each["reason"] for each in reply["hidden_devices"]}


def preview(engine, **arguments):
    return Image.open(io.BytesIO(base64.b64decode(engine.call("get_preview", **arguments)["data"])))


def edit_store(engine, change):
    engine.stop()
    path = engine.data_dir / "state.json"
    stored = json.loads(path.read_text())
    change(stored["state"])
    path.write_text(json.dumps(stored))
    engine.start()


@asynccontextmanager
async def mcp_client(engine, path="/mcp", mode="auto", **headers):
    headers["Authorization"] = f"Bearer {engine.token}"
    async with httpx2.AsyncClient(headers=headers, trust_env=False, timeout=30) as http:
        transport = streamable_http_client(engine.url + path, http_client=http)
        async with Client(transport, mode=mode) as client:
            yield client
