"""HTTP, WebSocket, who may call, and the life of the process."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.engine.helpers import has
from tests.support.engine import EngineProcess

PATHS = ["/api/v1/get_status", "/mcp", "/mcp/full", "/api/v1/create_sign_in_code", "/"]


def open_socket(engine, token=True, **options):
    headers = (
        {"Authorization": f"Bearer {engine.token if token is True else token}"} if token else {}
    )
    url = engine.url.replace("http", "ws") + "/api/v1/ws"
    return connect(url, additional_headers=headers, proxy=None, **options)


def exchange(websocket, **request):
    """Return the events that precede the reply, and the reply."""
    websocket.send(json.dumps({"id": 7, **request}))
    events = []
    while "id" not in (message := json.loads(websocket.recv(10))):
        events.append(message["changes"])
    return events, message


@pytest.mark.parametrize("path", PATHS)
def test_every_route_needs_the_token(demo, path):
    for header in (None, "Bearer wrong", "Bearer é", "Bearer", f"Basic {demo.token}"):
        assert demo.post(path, Authorization=header)[0] == 401
    assert (
        demo.post(f"{path}?token={demo.token}&access_token={demo.token}", Authorization=None)[0]
        == 401
    )


def test_no_method_or_path_gets_past_the_token(demo):
    commands = [f"/api/v1/{each['name']}" for each in demo.call("list_commands")["commands"]]
    for path in commands:
        assert demo.post(path, Authorization=None)[0] == 401

    def status(method, path):
        with closing(HTTPConnection(demo.url.removeprefix("http://"))) as connection:
            connection.request(method, path)
            return connection.getresponse().status

    for method in ("GET", "HEAD", "PUT", "DELETE", "OPTIONS"):
        for path in (*PATHS[:-1], "/api/v1/ws", "/token", "/media/", "/studio"):
            assert status(method, path) == 401
    for path in ("../app.py", "%2e%2e/app.py", f"{demo.data_dir}/token"):
        assert status("GET", f"/studio/{path}") == 404


@pytest.mark.parametrize("path", PATHS)
def test_a_foreign_origin_is_refused(demo, path):
    for origin in ("http://example.com", "null", "http://127.0.0.1:1", "http://["):
        assert demo.post(path, Origin=origin)[0] == 403
    assert demo.post(PATHS[0], Origin=demo.url)[0] == 200


def test_roles(demo):
    def status(role, command, body=b"{}"):
        return demo.post(f"/api/v1/{command}", body, X_Hypercolor_Role=role)[0]

    assert [status(role, "get_status") for role in ("read", "control", "admin", "root")] == [
        200,
        200,
        200,
        400,
    ]
    assert status("control", "set_brightness", b'{"brightness": 100}') == 200
    for command in demo.call("list_commands")["commands"]:
        assert command["role"] != "read" or command["read_only"]
        for role in {"admin": ["read", "control"], "control": ["read"], "read": []}[
            command["role"]
        ]:
            assert status(role, command["name"]) == 403
    for name in ("add_device", "remove_device", "probe_device", "set_audio_source", "delete_scene"):
        assert status("control", name) == 403


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b"null", 400),
        (b"\xff", 400),
        (b'{"a": NaN}', 400),
        (b"[" * 200000, 400),
        (b" " * (2**20 + 1), 413),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_bodies(demo, body, status):
    code, error = demo.post("/api/v1/get_status", body)
    assert (code, error["code"], error["details"]) == (status, -32602, {"parameter": "request"})


def test_an_empty_body_and_an_unknown_command(demo):
    assert demo.post("/api/v1/get_status", b"")[0] == 200
    assert demo.post("/api/v1/dance") == (404, {"code": -32601, "message": "tool not found: dance"})


@pytest.mark.parametrize(
    ("options", "status"),
    [({"token": None}, 401), ({"token": "wrong"}, 401), ({"origin": "http://example.com"}, 403)],
)
def test_the_websocket_is_guarded(demo, options, status):
    with pytest.raises(InvalidStatus) as caught, open_socket(demo, **options):
        pass
    assert caught.value.response.status_code == status


def test_a_browser_signs_in_with_its_first_message(demo):
    with open_socket(demo, None, origin=demo.url) as websocket:
        websocket.send(json.dumps({"token": demo.token}))
        assert json.loads(websocket.recv(10)) == {"event": "signed_in"}
        assert exchange(websocket, command="get_status")[1]["result"]["running"]
    with open_socket(demo, None, origin=demo.url) as websocket:
        assert exchange(websocket, command="get_status")[1]["error"]["code"] == -32001
        with pytest.raises(ConnectionClosed):
            websocket.recv(10)


def test_websocket_errors_leave_the_socket_open(demo):
    with open_socket(demo) as websocket:
        for nonsense in ("{", "[]", b"\xff"):
            websocket.send(nonsense)
            assert json.loads(websocket.recv(10))["error"]["code"] == -32602
        assert exchange(websocket, command="clear_zone", role="read")[1]["error"]["code"] == -32003
        assert exchange(websocket, command="get_status", arguments=[])[1]["error"]["code"] == -32602
        assert exchange(websocket, command="get_status")[1]["id"] == 7


def test_subscribers_get_only_what_changed_and_before_the_reply(engine, desk, shelf):
    with open_socket(engine) as websocket, open_socket(engine) as other:
        (view,), _ = exchange(websocket, command="subscribe")
        assert view == engine.call("get_lights")
        exchange(other, command="subscribe")
        (changes,), _ = exchange(
            websocket, command="set_light", arguments={"device": "Desk", "on": False}
        )
        assert (list(changes), list(changes["devices"])) == (["devices"], [desk.id])
        assert json.loads(other.recv(10))["changes"] == changes
        engine.call("remove_device", device="Shelf")
        assert json.loads(other.recv(10))["changes"] == {"devices": {shelf.id: None}}


def test_one_slider_on_a_large_set_up_sends_and_writes_little(engine):
    for number in range(60):
        engine.call("add_device", driver="virtual", name=f"Strip {number}", config={"led_count": 9})
    for number in range(12):
        engine.call("add_layer", zone="Primary", effect="plasma", name=f"Layer {number}")
    for number in range(30):
        engine.call("save_scene", name=f"Scene {number}")
    stored = (engine.data_dir / "state.json").read_bytes()
    sliders = [
        ("set_brightness", {"brightness": 40}),
        ("set_light", {"device": "Strip 7", "brightness": 30}),
        ("set_light", {"controls": {"speed": 0.3}}),
        ("update_layer", {"zone": "Primary", "layer": "Layer 5", "opacity": 0.4}),
    ]
    with open_socket(engine) as websocket:
        (view,), _ = exchange(websocket, command="subscribe")
        known = engine.call("wait_for_changes")["revisions"]
        for command, arguments in sliders:
            (changes,), _ = exchange(websocket, command=command, arguments=arguments)
            assert len(json.dumps(changes)) < 1000 < len(json.dumps(view)) / 30
            view = {section: view[section] | changes.get(section, {}) for section in view}
    revisions = engine.call("wait_for_changes", known=known)["revisions"]
    assert [topic for topic in known if known[topic] != revisions[topic]] == ["state"]
    engine.call("set_output_power", state="paused")  # It is on disk before its reply.
    assert (engine.data_dir / "state.json").read_bytes() == stored
    assert (engine.data_dir / "state.changes.json").stat().st_size < len(stored) / 20
    engine.stop()
    engine.start().call("set_output_power", state="running")
    fresh = engine.call("get_lights")
    assert view["output"]["light"] == fresh["output"]["light"]
    for key, device in fresh["devices"].items():
        assert view["devices"][key]["light"] == device["light"]


def test_an_audio_effect_without_a_source_is_a_warning(engine):
    engine.call("add_device", driver="virtual", name="Desk", config={"led_count": 8})
    engine.call("set_light", effect="spectrum")
    (check,) = [each for each in engine.call("diagnose")["checks"] if each["category"] == "input"]
    assert (check["name"], check["status"]) == ("audio", "warning")


def test_diagnose(demo):
    reply = demo.call("diagnose")
    assert [(check["category"], check["name"]) for check in reply["checks"]][:-1] == [
        ("system", "daemon_running"),
        ("render", "render_loop"),
        ("render", "frame_liveness"),
        ("render", "led_freshness"),
        ("render", "recent_output_sources"),
        ("devices", "registry"),
        ("devices", "output_queues"),
        ("devices", "usb_actor_display_lane"),
        ("devices", "display_output_encoder"),
        ("config", "config_manager"),
        ("input", "source_health"),
    ]
    assert reply["checks"][0]["detail"] == demo.call("get_status")["version"]
    assert reply["checks"][-1]["category"] == "memory"
    assert reply["summary"] == {"passed": 12, "warnings": 0, "failed": 0}
    snapshot = reply["snapshot"]
    has(
        snapshot["input"],
        "enabled host_capture_registered host_capturing "
        "devices_opened devices_denied backends sources",
    )
    has(
        snapshot["render"]["recent_window"],
        "frames output_error_frames push_avg_ms push_p95_ms publish_p95_ms",
    )
    frame = snapshot["render"]["latest_frame"]
    has(
        frame,
        "frame_token frame_age_ms compositor_backend input_us composition_us sample_us overhead_us",
    )
    assert frame["total_leds"] == demo.call("get_status")["devices"]["total_leds"]
    assert frame["total_us"] > 0
    assert (len(snapshot["usb"]), len(snapshot["display_output"])) == (5, 15)
    has(
        snapshot["device_output"],
        "usb_queues lagging_queues worker_finished_queues dropped_frames_total errors_total",
    )
    (cove,) = [item for item in snapshot["device_output"]["items"] if item["id"] == "demo-cove"]
    has(
        cove,
        "backend_id mapped_layout_ids fps_target fps_queued fps_sent "
        "delivered_fps last_sent_ago_ms last_error",
    )
    assert cove["frames_sent"] > 0


def test_a_managed_engine_dodges_a_busy_port_and_ends_with_its_parent(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        with EngineProcess(tmp_path / "data", "--port", port) as engine:
            assert not engine.url.endswith(f":{port}")
            engine.process.stdin.close()
            assert engine.process.wait(10) == 0
        command = [word for word in engine.command if word != "--managed"]
        plain = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert plain.returncode == 1
    assert f"cannot listen on 127.0.0.1:{port}" in plain.stderr
    assert "Traceback" not in plain.stderr


def test_a_signal_that_another_thread_is_given_stops_an_idle_engine(tmp_path):
    with EngineProcess(tmp_path / "data") as engine:
        process = psutil.Process(engine.process.pid)
        time.sleep(0.5)
        # Linux prefers the thread that is named. Other systems choose any.
        os.kill(next(t.id for t in process.threads() if t.id != process.pid), signal.SIGTERM)
        assert engine.process.wait(10) == 0


def test_heavy_libraries_load_on_first_use():
    script = "import sys, hypercolor_engine.server.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    late = ("effects.pages.run", "effects.pages.chromium", "inputs.media.clips")
    assert not {f"hypercolor_engine.{name}" for name in late} & set(loaded)
    assert not {"mcp", "PIL", "blitz_py", "sounddevice", "httpx2", "psutil", "rapidfuzz"} & set(
        loaded
    )
