"""Formula effects, through a real engine."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from tests.engine.helpers import (
    BLUE,
    GREEN,
    RED,
    blamed,
    edit_store,
    mcp_client,
    preview,
    refusal,
)
from tests.support.own_effects import FORMULAS, blocks
from tests.support.waiting import wait_until


def create(engine, name="Mine", color="rgb(1, 0, 0)", **more):
    return engine.call("create_effect", name=name, description="A test.", color=color, **more)


async def test_an_agent_writes_looks_at_and_refines_the_manual_s_examples(demo):
    async with mcp_client(demo) as client:
        assert "create_effect" not in {tool.name for tool in (await client.list_tools()).tools}
    async with mcp_client(demo, "/mcp/full") as client:

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result

        async def look(effect, **more):
            data = (await call("get_preview", effect=effect, width=64, **more)).content[1].data
            return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))), float)

        for example in FORMULAS:
            key = (await call("create_effect", **example)).structured_content["effect"]["id"]
            first, later = await look(key), await look(key, at_s=4)
            assert first.max() > 150
            assert np.abs(first - later).mean() > 1
            stored = (await call("get_effect", effect=key)).structured_content["formula"]
            assert stored.items() >= example.items()
            await call("create_effect", **stored, overwrite=True)
            assert (await look(key) == first).all()
        assert (await look("my_bloom", sound=1)).mean() > (
            await look("my_bloom", sound=0)
        ).mean() + 10
        await call("set_effect", query="my_clouds")

        mistake = FORMULAS[0] | {"values": ["glow =sine(x)"], "overwrite": True}
        refused = await client.call_tool("create_effect", mistake)
        assert refused.is_error
        assert refused.structured_content["message"] == blocks("text")[0].strip()
        assert refused.structured_content["details"] == {"parameter": "values.0", "column": 7}


def test_only_an_admin_writes_or_deletes(demo):
    roles = {each["name"]: each["role"] for each in demo.call("list_commands")["commands"]}
    assert [roles[f"{verb}_effect"] for verb in ("create", "delete", "get")] == [
        "admin",
        "admin",
        "read",
    ]


def test_a_showing_formula_follows_its_rewrites_and_survives_a_restart(engine, desk):
    slider = [{"id": "tint", "default": 0, "max": 5}]
    assert not create(engine, color="rgb(1 - tint, tint, 0)", controls=slider)["replaced"]
    engine.call("set_effect", query="Mine", controls={"tint": 1})
    desk.wait_for_color(GREEN)
    assert (
        "overwrite"
        in refusal(engine, "create_effect", name="MINE", description="", color="hsv(0)")["message"]
    )

    # The layer still holds a number for what is now a colour.
    reply = create(
        engine, "MINE", "tint", controls=[{"id": "tint", "color": "blue"}], overwrite=True
    )
    assert (reply["effect"]["id"], reply["replaced"]) == ("mine", True)
    desk.wait_for_color(BLUE)
    engine.call("get_lights")
    engine.stop()
    desk.frames.clear()
    engine.start()
    desk.wait_for_color(BLUE)


def test_controls_and_category_follow_what_the_formula_reads(demo):
    def made(name, color):
        effect = create(demo, name, color)["effect"]
        return effect["category"], effect["audio_reactive"], [c["id"] for c in effect["controls"]]

    assert made("Still", "hsv(x)") == ("generative", False, [])
    assert made("Moving", "cycle(x + t)") == ("generative", False, ["speed", "palette"])
    assert made("Hearing", "hsv(spectrum(x))") == ("audio", True, [])
    assert made("Feeling", "hsv(trigger_age + bass)") == ("interactive", True, [])


def test_ids_are_slugs_that_never_collide(demo):
    names = ["Crème Brûlée!", "Creme brulee", "極光", "夕焼け", "Solid-Color"]
    ids = [create(demo, name)["effect"]["id"] for name in names]
    assert ids == ["creme_brulee", "creme_brulee_2", "formula", "formula_2", "solid_color_2"]
    for name in ("plasma", "Follow Scene"):
        error = refusal(
            demo, "create_effect", name=name, description="", color="hsv(x)", overwrite=True
        )
        assert "another name" in error["message"]


@pytest.mark.parametrize(
    ("change", "parameter"),
    [
        ({"color": "x"}, "color"),
        ({"name": "Glow (speed=1)"}, "name"),
        ({"palette": "Nowhere"}, "palette"),
        ({"values": ["a = 1"] * 41}, "values"),
        ({"controls": [{"id": "speed", "default": 0.5}]}, "controls.0"),
        ({"controls": [{"id": "a b", "default": 0.5}]}, "controls.0"),
        ({"controls": [{"id": "a", "default": 2}]}, "controls.0"),
        ({"controls": [{"id": "a"}]}, "controls.0"),
        ({"controls": [{"id": "a", "color": "no such tone 9"}]}, "controls.0"),
        ({"controls": [{"id": "a", "default": 0}, {"id": "A", "default": 0}]}, "controls.1"),
    ],
)
def test_a_bad_formula_is_refused_and_not_stored(demo, change, parameter):
    arguments = {"name": "Refused", "description": "", "color": "palette(x)"} | change
    assert blamed(demo, "create_effect", **arguments) == parameter
    assert blamed(demo, "get_effect", effect="Refused") == "effect"


def test_deleting_loses_nothing_silently(engine, desk):
    engine.call("save_palette", name="Reds", colors=["red", "red"])
    create(engine, color="palette(x)", palette="reds")
    assert "'Mine'" in refusal(engine, "delete_palette", name="Reds")["message"]
    engine.call("set_effect", query="mine")
    desk.wait_for_color(RED)
    engine.call("save_scene", name="Evening")
    engine.call("save_preset", name="Tuned", effect="mine")
    uses = refusal(engine, "delete_effect", effect="mine")["details"]["used_by"]
    assert {"the preset 'Tuned'", "the scene 'Evening'"} <= set(uses)
    assert "built in" in refusal(engine, "delete_effect", effect="plasma")["message"]

    engine.call("set_light", effect="plasma")
    engine.call("delete_scene", scene="Evening")
    engine.call("delete_preset", preset="Tuned")
    formula = engine.call("delete_effect", effect="mine")["formula"]
    assert blamed(engine, "set_effect", query="mine") == "query"
    engine.call("create_effect", **formula)
    assert preview(engine, effect="mine").getpixel((5, 5))[:3] == RED


def test_a_stored_formula_that_is_broken_does_not_stop_the_start(engine, desk):
    create(engine)
    engine.call("set_effect", query="mine")
    edit_store(engine, lambda state: state["library"]["formulas"]["mine"].update(color="hsv(x"))
    wait_until(lambda: "never closed" in str(engine.call("diagnose")["checks"]))
    create(engine, color="rgb(0, 1, 0)", overwrite=True)
    desk.wait_for_color(GREEN)
