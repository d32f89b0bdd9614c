"""With every kind of secret in use, and then failing, none comes out anywhere."""

import json
from contextlib import ExitStack

import pytest

from tests.engine.drivers.lamps import add, brisk_engine
from tests.engine.helpers import RED, mcp_client
from tests.engine.test_audio_sources import hears, source
from tests.support.hue import FakeBridge
from tests.support.nanoleaf import FakeNanoleaf
from tests.support.sound_servers import Radio
from tests.support.streams import KEY, PASSWORD, WebCamera
from tests.support.waiting import wait_until


async def everything_said(engine):
    said = [
        engine.post(f"/api/v1/{command['name']}")
        for command in engine.call("list_commands")["commands"]
        if command["read_only"] and not command["input_schema"].get("required")
    ]
    said += [engine.call("get_scene", scene="Kept")]
    async with mcp_client(engine, "/mcp/full") as client:
        for resource in (await client.list_resources()).resources:
            said.append((await client.read_resource(resource.uri)).model_dump_json())
    return json.dumps(said).lower()


@pytest.mark.long
async def test_no_secret_is_in_a_reply_a_resource_an_export_or_the_log(tmp_path):
    with brisk_engine(tmp_path) as engine:
        with ExitStack() as stack:
            fakes = FakeBridge(), FakeNanoleaf(), Radio(tmp_path), WebCamera(RED)
            bridge, panels, radio, camera = map(stack.enter_context, fakes)
            add(engine, "hue", bridge)
            add(engine, "nanoleaf", panels)
            engine.call("set_audio_source", **radio.source)
            engine.call("add_stream", name="Door", url=camera.url)
            engine.call("set_effect", query="spectrum")
            engine.call("add_layer", zone="Primary", asset="Door", opacity=0.5)
            engine.call("set_web_layer", zone="Primary", url=camera.url, enabled=False)
            engine.call("save_scene", name="Kept")
            hears(engine)
            wait_until(lambda: camera.viewers, 20)
            said = await everything_said(engine)

        def all_have_failed():
            things = engine.call("get_devices")["devices"] + engine.call("list_assets")["assets"]
            return all(each["problem"] for each in things) and source(engine).get("issue")

        wait_until(all_have_failed, 30)
        said += await everything_said(engine)
    assert "not reachable" in engine.log
    secrets = [engine.token, *bridge.issued, *panels.issued, PASSWORD, KEY, "hunter2", "hunter3"]
    assert [each for each in secrets if each.lower() in said + engine.log.lower()] == []
