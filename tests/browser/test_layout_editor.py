import io
import math

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import PHONE, open_studio, watched_page
from tests.support.ddp import DdpSink
from tests.support.layout_editor import LayoutEditor, lit_at
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled

HTML = "<img src=x onerror=alert(1)>"
ENDS = [0, -1]
RED = (255, 0, 0)


def add(engine, name, count, x, y, width=0.3, sink=None):
    config = {"led_count": count} | ({"host": sink.host, "port": sink.port} if sink else {})
    engine.call("add_device", driver="ddp" if sink else "virtual", name=name, config=config)
    placement = {"position": {"x": x, "y": y}, "size": {"x": width, "y": 0.05}}
    engine.call("update_device", device=name, placement=placement)


def alerts(engine):
    return engine.call("get_status")["alerts"]


def test_a_sweep_crosses_in_order_after_a_drag_and_a_flip(engine, studio):
    with DdpSink() as desk, DdpSink() as shelf:
        add(engine, "Desk", 4, 0.5, 0.3, sink=desk)
        add(engine, HTML, 4, 0.5, 0.6, sink=shelf)
        engine.call("set_color", color="red")
        scene = engine.call("get_status")["scene"]["zones"][0]["layers"]
        editor = LayoutEditor(page := studio("layout"), engine)
        expect(page.get_by_role("list", name="Devices")).to_contain_text(HTML)
        expect(editor.stage.locator("text", has_text=HTML)).to_be_visible()
        first = editor.leds("Desk")

        editor.drag((0.5, 0.3), (0.8, 0.4), release=False)
        editor.until_leds("Desk", first + np.array([0.3, 0.1]))
        page.mouse.up()
        editor.drag((0.5, 0.6), (0.2, 0.403))
        editor.keys("h")
        editor.until_leds(HTML, [(0.3125, 0.4), (0.0875, 0.4)], ENDS, 0.002)
        assert editor.pieces(HTML)[0]["position"]["y"] == editor.pieces("Desk")[0]["position"]["y"]

        since = desk.times[-1]
        editor.button("Sweep across").click()
        wait_until(lambda: all(lit_at(desk, since)), 15)
        times = lit_at(shelf, since)[::-1] + lit_at(desk, since)
        assert times == sorted(times)
        assert times[-1] - times[0] > 1

        editor.keys("Control+z Control+z Control+z")
        editor.until_leds("Desk", first, tolerance=0)
        editor.until_leds(HTML, first + np.array([0, 0.3]), tolerance=1e-6)
        editor.button("Redo").click()
        editor.until_leds("Desk", first + np.array([0.3, 0.1]))
        desk.wait_for_color(RED, 15)
        assert engine.call("get_status")["scene"]["zones"][0]["layers"] == scene

        editor.click(0.8, 0.4)
        page.get_by_label("Brightness trim").fill("60")
        desk.wait_for(lambda pixels: 0 < pixels[0][0] < 200)
        editor.keys("Control+z")
        desk.wait_for_color(RED)
        assert not page.locator("img[src=x]").count()


def test_a_strip_is_bent_split_and_joined(engine, studio):
    with DdpSink() as sink:
        add(engine, "Desk", 20, 0.5, 0.2, 0.6, sink)
        editor = LayoutEditor(page := studio("layout"), engine)
        editor.click(0.4, 0.2, count=2)
        editor.drag("grip-1", (0.65, 0.2))
        editor.drag("grip-2", (0.65, 0.6))
        editor.until_leds("Desk", [(0.219, 0.2), (0.631, 0.2), (0.65, 0.575)], [0, 11, 19])
        bent = editor.leds("Desk")

        editor.keys("s ArrowRight ArrowRight")
        sink.wait_for(lambda p: [red > green for red, green, _ in p] == [False] * 12 + [True] * 8)
        editor.keys("Enter")
        page.get_by_label("Segment name").fill(HTML)
        editor.keys("Enter")
        editor.until_pieces("Desk", lambda p: [each["name"] for each in p] == ["Segment 1", HTML])
        editor.until_leds("Desk", bent)
        assert not alerts(engine)

        editor.button("Reverse").click()
        editor.until_leds("Desk", np.concatenate([bent[:12], bent[:11:-1]]))
        editor.button("Identify").click()
        sink.wait_for(lambda p: p[12][1] and not p[12][2] and p[13][2] and not any(p[11]))
        editor.button("Reverse").click()
        editor.button("Join previous").click()
        editor.until_pieces("Desk", lambda p: [each["name"] for each in p] == [""])
        editor.until_leds("Desk", bent)

        editor.drag((0.3, 0.2), (0.3, 0.7), release=False)
        editor.until_leds("Desk", bent + np.array([0, 0.5]))
        editor.keys("Escape")
        page.mouse.up()
        editor.until_leds("Desk", bent)


def test_the_editor_and_the_engine_agree_on_every_shape(engine, studio):
    add(engine, "Panel", 24, 0.5, 0.5, 0.6)
    editor = LayoutEditor(page := studio("layout"), engine)
    editor.stage.focus()
    editor.keys("n")
    for shape in ("Matrix", "Ring", "Rectangle", "Strip"):
        page.get_by_label("Shape").select_option(label=shape)
        if shape == "Matrix":
            page.get_by_label("Rows", exact=True).select_option("3")
            page.get_by_label("Serpentine").click()
            page.get_by_label("Starts at").select_option("bottom_right")
        elif shape == "Rectangle":
            page.get_by_label("Right", exact=True).fill("2")
            page.get_by_label("Starts at").select_option("top_right")
        editor.stage.focus()
        if shape == "Strip":
            editor.keys("b a Shift+ArrowUp Shift+ArrowUp Enter")
            page.get_by_label("Smooth curve").click()
            editor.stage.focus()
        editor.keys("] x")
        editor.until_pieces("Panel", lambda pieces: pieces[0]["reversed"])
        (piece,), before = editor.pieces("Panel"), editor.leds("Panel")
        assert math.sin(piece["rotation"])
        editor.keys("h v v")
        mirrored = before * (-1, 1) + (2 * piece["position"]["x"], 0)
        editor.until_leds("Panel", mirrored, tolerance=1e-4)
        # Free points are where the editor worked the LEDs out to be.
        page.get_by_label("Shape").select_option(label="Free points")
        editor.until_pieces("Panel", lambda pieces: pieces[0]["topology"]["type"] == "custom")
        editor.until_leds("Panel", mirrored, tolerance=1e-4)
        editor.stage.focus()
        editor.keys("x")

    editor.until_pieces("Panel", lambda pieces: not pieces[0]["reversed"])
    points = editor.leds("Panel").copy()
    editor.button("Move points").click()
    editor.drag("grip-5", (0.1, 0.9))
    points[5] = (0.1, 0.9)
    editor.until_leds("Panel", points)


def test_several_devices_are_arranged_over_a_plan_in_a_layout_of_their_own(engine, studio):
    for name, x, y in [("A", 0.3, 0.2), ("B", 0.4, 0.3), ("C", 0.6, 0.6)]:
        add(engine, name, 2, x, y, 0.2)
    with FakeWled() as wled:
        unplugged = wled.config
    engine.call("add_device", driver="wled", name="Porch", config=unplugged)
    editor = LayoutEditor(page := studio("layout"), engine)
    first = editor.pieces("A")
    editor.button("New layout").click()
    page.get_by_label("Name").fill(HTML)
    editor.keys("Enter")
    expect(editor.button("Delete layout")).to_be_visible()

    editor.drag((0.1, 0.1), (0.9, 0.7))
    editor.button("Align left").click()
    editor.button("Space evenly down").click()
    editor.until_leds("B", [(0.25, 0.4), (0.35, 0.4)])
    editor.drag("bottom-right", (0.7, 0.6))
    editor.until_pieces("C", lambda pieces: pieces[0]["size"]["x"] > 0.4)
    editor.keys("Control+z")
    editor.drag("turn", (0.8, 0.41))
    editor.until_leds("A", [(0.45, 0.333), (0.45, 0.467)])

    editor.button("A").focus()
    editor.keys("ArrowDown ArrowDown ArrowDown Enter")
    expect(page.get_by_text("It has not answered yet")).to_be_visible()
    editor.button("Align top").click()
    editor.until_pieces("Porch", lambda pieces: pieces and pieces[0]["position"]["y"] == 0)

    Image.new("RGB", (80, 60), "white").save(picture := io.BytesIO(), "PNG")
    editor.button("Floor plan").click()
    file = {"name": "plan.png", "mimeType": "image/png", "buffer": b"no picture"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("it is not a whole JPEG")
    expect(page.get_by_role("alert")).not_to_contain_text("Upload ID")
    page.locator("input[type=file]").set_input_files(file | {"buffer": picture.getvalue()})
    expect(page.get_by_label("Swap light and dark")).to_be_checked()
    editor.button("Done").click()
    expect(editor.stage.locator("img")).to_be_visible()

    editor.button("Delete layout").click()
    editor.button("Delete").click()
    editor.until_pieces("A", lambda pieces: pieces == first)
    expect(editor.button("Undo")).to_be_disabled()


def test_fingers_drag_and_pinch_on_a_phone(engine, browser):
    add(engine, "Desk", 2, 0.5, 0.3, 0.4)
    with watched_page(browser, viewport=PHONE, has_touch=True, is_mobile=True) as page:
        editor = LayoutEditor(open_studio(page, engine, "layout"), engine)
        session = page.context.new_cdp_session(page)

        def touch(*steps):
            places = [[editor.pixel(*each) for each in step] for step in steps]
            kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
            for kind, fingers in zip(kinds, [*places, []], strict=True):
                points = [{"x": x, "y": y, "id": key} for key, (x, y) in enumerate(fingers)]
                session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

        touch([(0.5, 0.33)], [(0.5, 0.5)], [(0.5, 0.73)])
        editor.until_leds("Desk", [(0.4, 0.7), (0.6, 0.7)])
        touch([(0.4, 0.7), (0.6, 0.3)], [(0.35, 0.8), (0.65, 0.2)], [(0.3, 0.9), (0.7, 0.1)])
        expect(page.get_by_text("200%")).to_be_visible()
        editor.until_leds("Desk", [(0.4, 0.7), (0.6, 0.7)])
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
