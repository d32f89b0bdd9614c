import io
import json

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import MARKUP
from tests.support.uploads import upload
from tests.support.waiting import wait_until

DOT = """(room, [x, y]) => {
  const dots = room.shadowRoot.querySelector("canvas[role=img]");
  return [...dots.getContext("2d").getImageData(x * dots.width, y * dots.height, 1, 1).data];
}"""


def wait_for_dot(page, place, channel):
    def is_lit():
        *color, alpha = page.locator("hc-room").first.evaluate(DOT, place)
        return alpha == 255 and color[channel] > 240 and sum(color) < 500

    wait_until(is_lit, 20)


def note_calls(page):
    calls = []

    def note(text):
        calls.append(json.loads(text).get("command"))

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return calls


def test_from_an_empty_engine_to_a_saved_scene(engine, studio):
    page = studio()
    page.get_by_role("button", name="Try the demo room").click()
    page.get_by_label("Show one colour").fill("#ff0000")
    wait_for_dot(page, (0.89, 0.74), 0)

    place = {"position": {"x": 0.3, "y": 0.92}}
    engine.call("update_device", device="Table Lamp", name=MARKUP, placement=place)
    engine.call("set_light", device="demo-table-lamp", color="blue")
    wait_for_dot(page, (0.3, 0.92), 2)
    page.get_by_role("button", name="Follow scene").click()
    wait_for_dot(page, (0.3, 0.92), 0)
    expect(page.locator("hc-device-tiles").get_by_text(MARKUP)).to_be_visible()

    for is_taken in (False, True):
        page.get_by_role("button", name="Save as scene").click()
        page.get_by_label("Name").fill(MARKUP)
        page.keyboard.press("Enter")
        if is_taken:
            page.get_by_role("button", name="Replace", exact=True).click()
        expect(page.get_by_role("status")).to_contain_text(MARKUP)
    page.get_by_role("switch", name="Power").click()
    wait_until(lambda: engine.call("get_status")["paused"])
    page.get_by_role("button", name=MARKUP).click()
    expect(page.get_by_role("switch", name="Power")).to_be_checked()
    assert engine.call("get_status")["scene"]["name"] == MARKUP


def test_the_floor_plan_lies_under_the_lights(engine, studio):
    engine.call("add_demo_room")
    plan = studio().locator("hc-floor-plan img")
    drawing = io.BytesIO()
    Image.new("RGB", (80, 60), "white").save(drawing, "PNG")
    engine.call("set_floor_plan", upload_id=upload(engine, drawing.getvalue()), opacity=0.5)
    expect(plan).to_have_css("opacity", "0.5")
    engine.call("set_floor_plan", opacity=0.25)
    expect(plan).to_have_css("opacity", "0.25")
    expect(plan).to_have_js_property("naturalWidth", 80)
    engine.call("remove_floor_plan")
    expect(plan).to_have_count(0)


def test_a_slider_acts_while_dragged_and_sends_only_its_newest_value(engine, studio, page):
    engine.call("add_demo_room")
    calls = note_calls(page)
    speed = studio().get_by_label("Speed")
    box = speed.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=3)
    wait_until(lambda: engine.call("get_lights")["output"]["controls"]["speed"] == 1)
    page.mouse.up()

    calls.clear()
    speed.evaluate("""input => {
      for (let step = 99; step >= 20; step--) {
        input.value = step / 100;
        input.dispatchEvent(new Event("input"));
      }
    }""")
    wait_until(lambda: engine.call("get_lights")["output"]["controls"]["speed"] == 0.2)
    expect(speed).to_have_value("0.2")
    assert calls.count("set_light") <= 3


def test_a_stalled_or_unseen_page_asks_for_no_frames(engine, studio, page):
    engine.call("add_demo_room")
    calls = note_calls(page)
    room = studio().locator("hc-room")

    def frames():
        return room.evaluate("room => room.frames")

    def pulls_during(seconds):
        frames()
        calls.clear()
        page.wait_for_timeout(seconds * 1000)
        return calls.count("wait_for_led_colors")

    wait_until(lambda: frames() > 3, 20)
    # Thirty frames go by while it is stalled, and it catches up on none of them.
    caught_up = room.evaluate("""async room => {
      const [first, end] = [room.frames, performance.now() + 1000];
      while (performance.now() < end);
      await new Promise(done => setTimeout(done, 50));
      return [room.frames - first, performance.now() - end];
    }""")
    assert caught_up[0] <= 3 + caught_up[1] * 0.03
    assert calls.count("get_led_positions") == 1

    hide = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    move = "(room, away) => { room.style.translate = away ? '0 -200vh' : '' }"
    for look_away in (lambda on: page.evaluate(hide, on), lambda on: room.evaluate(move, on)):
        look_away(True)
        wait_until(lambda: not pulls_during(0.4), 10)
        look_away(False)
        wait_until(lambda: pulls_during(0.2), 10)


def test_a_guest_sees_only_what_a_guest_may_use(engine, studio):
    engine.call("add_demo_room")
    page = studio()

    def become(role):
        page.locator("hc-page").evaluate(
            "(page, role) => { page.engine.connection.role = role }", role
        )
        engine.call("set_light", brightness=len(role))

    expect(page.get_by_role("button", name="Save as scene")).to_be_visible()
    become("control")
    for name in ("Save as scene", "Save preset", "Favourite", "Devices"):
        expect(page.get_by_role("button", name=name)).to_be_hidden()
    expect(page.get_by_label("Speed")).to_be_enabled()
    become("read")
    expect(page.get_by_label("Speed")).to_be_disabled()
    expect(page.locator("hc-room-view button:visible:enabled")).to_have_count(0)
