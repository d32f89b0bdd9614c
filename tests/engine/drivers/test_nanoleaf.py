import pytest

from tests.engine.drivers.lamps import (
    add,
    device_when,
    only_device,
    positions,
    release,
    shared_engine_fixtures,
    shows,
    shows_all,
    switch,
)
from tests.engine.helpers import RED
from tests.support.nanoleaf import HEXAGONS, STREAMING, FakeNanoleaf
from tests.support.patterns import paint_each_led
from tests.support.waiting import wait_until

running, engine = shared_engine_fixtures()


@pytest.fixture
def panels():
    with FakeNanoleaf() as fake:
        yield fake


@pytest.mark.parametrize(
    ("build", "ids"),
    [
        ({}, [7, 300, 40001]),
        ({"model": "NL22", "panels": [(255, 75, 0, 0), (9, 0, 43, 0), (1, 9, 9, 1)]}, [9, 255]),
        ({"panels": [(n, n * 100, 0, 2) for n in range(1, 301)]}, range(1, 301)),
        ({"model": "NL72K1", "panels": 60}, range(60)),
    ],
    ids=["shapes", "first-light-panels", "large-canvas", "string"],
)
def test_each_panel_gets_its_own_colour(engine, build, ids):
    with FakeNanoleaf(**build) as panels:
        colors = paint_each_led(engine, add(engine, "nanoleaf", panels), device_applies_gamma=True)
        shows(panels, dict(zip(ids, colors, strict=True)))
        wait_until(lambda: panels.state["brightness"] == 100)


@pytest.mark.parametrize(
    ("orientation", "expected"),
    [
        (0, [(0.1667, 0.7685), (0.5, 0.5), (0.8333, 0.2315)]),
        (90, [(0.2315, 0.1667), (0.5, 0.5), (0.7685, 0.8333)]),
    ],
)
def test_panels_lie_as_in_the_app(engine, panels, orientation, expected):
    panels.orientation = orientation
    add(engine, "nanoleaf", panels)
    assert positions(engine) == expected
    assert (only_device(engine)["name"], only_device(engine)["firmware"]) == (panels.name, "9.2.4")


@pytest.mark.parametrize(
    ("scene", "mode", "on", "restored"),
    [
        ("Nemo", "effect", True, ("Nemo", "effect")),
        ("Nemo", "effect", False, ("Nemo", "effect")),
        ("*Solid*", "ct", True, ("*Solid*", "ct")),
        ("*Dynamic*", "effect", True, ("*Solid*", "hs")),
        ("Deleted since", "effect", True, ("*Solid*", "hs")),
    ],
)
def test_release_brings_back_what_was_showing(engine, panels, scene, mode, on, restored):
    panels.scene, panels.color_mode, panels.state["on"] = scene, mode, on
    found = dict(panels.state)
    add(engine, "nanoleaf", panels)
    shows_all(panels, RED)
    release(engine)
    wait_until(lambda: (panels.scene, panels.color_mode, panels.state) == (*restored, found))


def test_it_is_taken_back_from_its_app_but_its_power_button_is_obeyed(engine, panels):
    add(engine, "nanoleaf", panels)
    device_when(engine, lambda d: d["state"] == "Active")
    panels.scene = "Nemo"
    wait_until(lambda: panels.scene == STREAMING and "on" in panels.writes[-1])
    panels.state["on"] = False
    assert "its own button" in device_when(engine, lambda d: d["warnings"])["warnings"][0]
    assert panels.showing() == "off"
    switch(engine, on=False)
    switch(engine, on=True)
    shows_all(panels, RED)
    device_when(engine, lambda d: not d["warnings"])


def test_changed_panels_are_followed(engine, panels):
    add(engine, "nanoleaf", panels)
    shows_all(panels, RED)
    panels.panels = [(8, 0, 0, 7), *HEXAGONS[2:], HEXAGONS[0]]
    shows(panels, dict.fromkeys([8, 300, 40001], RED))
    panels.panels = HEXAGONS[:1]
    shows(panels, {40001: RED})
    panels.panels = [HEXAGONS[2]]
    assert "no panels" in device_when(engine, lambda d: d["problem"])["problem"]
