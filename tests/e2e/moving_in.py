"""The steps of moving in, as a person takes them in the frontend and the Studio."""

import json
import re
import time

from playwright.sync_api import expect

from tests.e2e.test_home_assistant import (
    MASTER,
    SCENE,
    act,
    states,
    wait_for_state,
)
from tests.support.browser import commit
from tests.support.engine import Api
from tests.support.import_files import ledfx
from tests.support.layout_editor import LayoutEditor, lit_at
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

ROOMS = ("Hall", "Sofa", "Stairs", "Window")
LEDS = 12
RED, TRIMMED_RED = (255, 0, 0), (83, 0, 0)
INSTALL_MS = 120_000


def engine(home, name, /, **arguments):
    return Api.of(home.folder / "hypercolor").call(name, **arguments)


def open_view(page, title):
    page.get_by_role("navigation", name="Views").get_by_role("button", name=title).click()


def add_integration(page, home):
    page.goto("/config/integrations/dashboard/add?domain=hypercolor")
    page.get_by_role("button", name="OK").click()
    page.get_by_text("Run the lighting engine in Home Assistant").click()
    page.get_by_role("button", name=re.compile("finish", re.IGNORECASE)).click(timeout=INSTALL_MS)
    wait_for_state(home, MASTER)


def adopt_strips(page, home, strips):
    page.locator("#sidebar-panel-hypercolor").click()
    open_view(page, "Devices")
    # On loopback all share one mDNS port, so a search can lose an answer.
    for _ in range(5):
        expect(page.get_by_role("button", name="Scan", exact=True)).to_be_enabled()
        if page.get_by_text("Found 4 new devices").is_visible():
            break
        page.get_by_role("button", name="Scan").click()
    assert [(each.posts, each.sink.frames) for each in strips.values()] == [([], [])] * len(ROOMS)
    page.get_by_role("button", name="Add all").click()
    for name in strips:
        wait_for_state(home, f"light.{name.lower()}")


def import_files(page, home, strips):
    hall = strips["Hall"]
    address = {"name": "Hall", "ip_address": f"{hall.host}:{hall.port}", "pixel_count": LEDS}
    devices = [
        {"id": "hall", "type": "wled", "config": address},
        {"id": "pad", "type": "launchpad", "config": {"name": "Pad", "pixel_count": 81}},
    ]
    config = {key: ledfx()[key] for key in ("configuration_version", "user_gradients")}
    files = {
        "config.json": config | {"devices": devices, "virtuals": []},
        "ledmap.json": {"width": 16, "height": 1, "map": [*range(6), *[-1] * 4, *range(6, 12)]},
    }
    open_view(page, "Import")
    page.get_by_label("Files to import").set_input_files(
        [
            {"name": name, "mimeType": "application/json", "buffer": json.dumps(content).encode()}
            for name, content in files.items()
        ]
    )
    config, ledmap = (page.get_by_role("article", name=name) for name in files)
    expect(config).to_contain_text("There is no driver for LedFx's type 'launchpad'.")
    assert "Evening Sky" not in engine(home, "get_lights")["output"]["palettes"]
    config.get_by_role("button", name="Import").click()
    expect(config.get_by_role("status")).to_contain_text("Added")
    assert "Evening Sky" in engine(home, "get_lights")["output"]["palettes"]
    ledmap.get_by_label("Put it on").select_option(label=f"Sofa ({LEDS} LEDs)")
    expect(ledmap).to_contain_text("of Sofa")
    ledmap.get_by_role("button", name="Import").click()
    expect(ledmap.get_by_role("status")).to_have_text("Added 1 shape.")
    assert engine(home, "get_devices")["summary"]["total"] == len(ROOMS)


def arrange(page, home, strips):
    """Put the strips side by side in the order of ROOMS. Stairs is wired from the right."""
    open_view(page, "Layout")
    editor = LayoutEditor(page, Api.of(home.folder / "hypercolor"))
    for place, name in enumerate(ROOMS):
        page.get_by_role("list", name="Devices").get_by_role("button", name=name).click()
        left, right = (place / 4 + 0.03, 0.9), (place / 4 + 0.22, 0.9)
        if name == "Sofa":
            editor.button("Identify").click()
            strips[name].sink.wait_for(lambda pixels: any(green for _, green, _ in pixels))
            assert set(strips["Stairs"].sink.pixels) == {RED}
            (piece,) = editor.pieces(name)
            x, y = piece["position"].values()
            editor.drag("bottom-right", (x - piece["size"]["x"] / 2 + 0.22, y + 0.05))
            editor.until_pieces(name, lambda pieces: pieces[0]["size"]["x"] < 0.25)
            editor.drag(tuple(editor.pieces(name)[0]["position"].values()), (0.375, 0.9))
        else:
            editor.drag("grip-0", left)
            editor.drag("grip-1", right)
        editor.until_leds(name, [left, right], [0, -1], tolerance=0.04)
        if name == "Stairs":
            editor.button("Reverse").click()
            editor.until_leds(name, [right, left], [0, -1], tolerance=0.04)
        if name == "Hall":
            page.get_by_label("Brightness trim").fill("60")
            strips[name].sink.wait_for_color(TRIMMED_RED)
    return editor


def sweep(editor, strips):
    for name, wled in strips.items():
        wled.sink.wait_for_color(TRIMMED_RED if name == "Hall" else RED, 30)
    since = time.monotonic()
    editor.button("Sweep across").click()
    wait_until(lambda: all(lit_at(strips["Window"].sink, since)), 20)
    hall, sofa, stairs, window = (lit_at(strips[name].sink, since) for name in ROOMS)
    times = [each[led] for each in (hall, sofa, stairs[::-1], window) for led in (2, -3)]
    assert times == sorted(set(times))


def save_evening(page, home):
    open_view(page, "Effects")
    page.get_by_label("Search effects").fill("borealis")
    page.locator("hc-gallery .tile").first.click()
    wait_for_state(home, MASTER, effect="Borealis")
    open_view(page, "Scenes")
    page.get_by_role("button", name="Save as scene").click()
    commit(page.get_by_label("Name", exact=True), "Evening")
    wait_for_state(home, SCENE)
    assert "Evening" in states(home)[MASTER]["attributes"]["effect_list"]


def move_in(page, home, strips, house):
    add_integration(page, home)
    adopt_strips(page, home, strips)
    act(home, "light.turn_on", entity_id=MASTER, rgb_color=RED)
    window = strips["Window"]
    window.__exit__(None, None, None)
    import_files(page, home, strips)
    editor = arrange(page, home, strips)
    expect(page.get_by_role("button", name="Window, offline")).to_be_visible()
    plugged_in = FakeWled("Window", LEDS, host=window.host, port=window.port, mac=window.mac)
    strips["Window"] = house.enter_context(plugged_in)
    sweep(editor, strips)
    save_evening(page, home)
