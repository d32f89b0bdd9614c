"""The limits that docs/api.md states: the last that fits is taken, and the next is refused."""

import json
import re
import socket
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from tests.engine.helpers import RED, edit_store, mcp_client, refusal
from tests.engine.test_server import exchange, open_socket
from tests.support.waiting import wait_until

STATED = (Path(__file__).parents[2] / "docs/api.md").read_text().partition("## Limits")[2]


def stated(row):
    (numbers,) = re.findall(rf"^\| {row}[^|]*\|(.*)\|", STATED, re.MULTILINE)
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", numbers)]


def refuses(engine, limit, command, /, **arguments):
    error = refusal(engine, command, **arguments)
    assert error["code"] in (-32602, -32000)
    assert str(limit) in error["message"].replace(",", ""), error


def multiply(entries, count):
    model = list(entries.values())[-1]
    for key in (str(uuid4()) for _ in range(count - len(entries))):
        entries[key] = model | {"id": key}


def test_names_and_text(engine):
    name, text = stated("A name")
    engine.call("create_scene", name="🎄" * name, description="é" * text)
    refuses(engine, name, "create_scene", name="x" * (name + 1))
    refuses(engine, text, "create_scene", name="x", description="x" * (text + 1))


async def test_size_and_nesting_on_every_interface(demo):
    mebibytes, depth = stated("A request")
    assert demo.post("/api/v1/get_status", b"{}".ljust(mebibytes * 2**20))[0] == 200
    for path in ("/api/v1/get_status", "/mcp"):
        too_large = b"{}".ljust(mebibytes * 2**20 + 1)
        headers = {"Authorization": f"Bearer {demo.token}", "Content-Type": "application/json"}
        with httpx2.Client(headers=headers, trust_env=False, timeout=30) as http:
            assert http.post(demo.url + path, content=too_large).status_code == 413
    with open_socket(demo) as websocket, pytest.raises(ConnectionClosed, match="1009"):
        exchange(websocket, command="x" * mebibytes * 2**20)

    def nested(levels):
        return json.loads('{"values":' * levels + "1" + "}" * levels)

    assert "nested" not in refusal(demo, "set_values", **nested(depth))["message"]
    refuses(demo, depth, "set_values", **nested(depth + 1))
    assert f"{depth} levels" in demo.post("/api/v1/set_values", b"[" * 500000)[1]["message"]
    with open_socket(demo) as websocket:
        _, reply = exchange(websocket, command="set_values", arguments=nested(depth + 1))
    assert f"{depth} levels" in reply["error"]["message"]
    async with mcp_client(demo) as client:
        result = await client.call_tool("set_effect", nested(depth + 1))
    assert f"{depth} levels" in result.structured_content["message"]


def test_leds_and_displays(engine):
    (most, in_all), (side,) = stated("LEDs on one"), stated("A display")
    engine.call("set_output_power", state="paused")
    refuses(engine, most, "add_device", driver="virtual", config={"led_count": most + 1})
    wide = {"width": side + 1, "height": 1}
    refuses(engine, side, "add_device", driver="virtual_display", config=wide)
    for count in [most] * (in_all // most) + [in_all % most]:
        engine.call("add_device", driver="virtual", config={"led_count": count})
    refuses(engine, in_all, "add_device", driver="virtual", config={"led_count": 1})


def test_devices_and_scenes(engine, desk):
    """Under the usual limit of 1,024 open files, though each device has a socket."""
    devices, scenes = stated("Devices")
    engine.call("create_scene", name="First")

    def fill(state):
        multiply(state["scenes"], scenes - 1)
        multiply(state["devices"], devices - 1)

    engine.command[:0] = ["prlimit", "--nofile=1024:"]
    edit_store(engine, fill)
    engine.call("add_device", driver="virtual", config={"led_count": 1})
    refuses(engine, devices, "add_device", driver="virtual", config={"led_count": 1})
    engine.call("create_scene", name="Last")
    refuses(engine, scenes, "create_scene", name="Too many")
    with ExitStack() as stack:
        for websocket in [stack.enter_context(open_socket(engine)) for _ in range(40)]:
            assert "result" in exchange(websocket, command="get_audio_state")[1]
    engine.call("set_color", color="red")
    desk.wait_for_color(RED, 20)


@pytest.mark.long
def test_zones_layers_and_alerts(engine, desk):
    zones, layers, alerts = stated("Zones in a scene")
    for _ in range(layers):
        engine.call("add_layer", zone="Primary", color="red")
    refuses(engine, layers, "add_layer", zone="Primary", color="red")
    engine.call("clear_zone")
    for number in range(zones - 1):
        engine.call("create_zone", name=f"Zone {number}")
    refuses(engine, zones, "create_zone", name="Too many")
    for number in range(alerts):
        engine.call("show_alert", id=f"alert {number}", until_cleared=True)
    refuses(engine, alerts, "show_alert", id="too many")
    engine.call("show_alert", id="alert 0", color="blue")


@pytest.mark.long
def test_the_library(engine):
    def fill(state):
        multiply(state["library"]["presets"], presets - 1)

    palettes, presets, playlists, layouts = stated("Your own")
    engine.call("save_preset", name="First", effect="plasma")
    edit_store(engine, fill)
    engine.call("save_preset", name="Last", effect="plasma")
    refuses(engine, presets, "save_preset", name="Too many", effect="plasma")
    edit_store(engine, lambda state: state["library"]["presets"].clear())
    for command, most, room, arguments in (
        ("save_palette", palettes, palettes, {"colors": ["red", "blue"]}),
        ("save_playlist", playlists, playlists, {"entries": [{"effect": "plasma"}]}),
        ("create_layout", layouts, layouts - 1, {}),
    ):
        for number in range(room):
            engine.call(command, name=f"Own {number}", **arguments)
        refuses(engine, most, command, name="Too many", **arguments)


def test_websocket_clients(engine):
    _, most = stated("HTTP requests")
    with ExitStack() as stack:
        # These have not signed in, and take nobody's place.
        for _ in range(3):
            stack.enter_context(open_socket(engine, None, origin=engine.url))
        clients = [stack.enter_context(open_socket(engine)) for _ in range(most)]
        assert "result" in exchange(clients[-1], command="get_status")[1]
        with open_socket(engine) as late:
            assert f"{most} WebSocket" in json.loads(late.recv(10))["error"]["message"]
            with pytest.raises(ConnectionClosed, match="1013"):
                late.recv(10)
        assert engine.call("get_status")["running"]
        clients[0].close()
        with open_socket(engine) as late:
            assert "result" in exchange(late, command="get_status")[1]


def test_requests_under_way(engine):
    most, _ = stated("HTTP requests")
    address = urlsplit(engine.url)
    head = f"POST /api/v1/get_status HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {engine.token}"
    with ExitStack() as stack:
        for _ in range(most):
            slow = stack.enter_context(socket.create_connection((address.hostname, address.port)))
            slow.sendall(f"{head}\r\nContent-Length: 2\r\n\r\n".encode())
        wait_until(lambda: engine.post("/api/v1/get_status")[0] != 200)
        refuses(engine, most, "get_status")
        with open_socket(engine) as websocket:
            assert "result" in exchange(websocket, command="get_status")[1]
    wait_until(lambda: engine.post("/api/v1/get_status")[0] == 200)
