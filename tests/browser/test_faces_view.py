import base64
import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import commit
from tests.support.waiting import wait_until


def slots(engine, name):
    (display,) = (each for each in engine.call("list_displays")["displays"] if each["name"] == name)
    return [(display[scope] or {}).get("effect_id") for scope in ("default", "scene")], display


def picture(image):
    data = (image.get_attribute("src") or ",").split(",")[1]
    return Image.open(io.BytesIO(base64.b64decode(data)))


def test_faces_are_chosen_tuned_and_seen(engine, studio):
    page = studio("faces")
    page.get_by_role("button", name="Try a virtual display").click()
    config = {"width": 960, "height": 160}
    engine.call("add_device", driver="virtual_display", name="Wide", config=config)
    engine.call("set_color", color="blue")
    page.get_by_role("button", name="Wide").click()
    live = page.get_by_role("img", name="What Wide shows")
    wait_until(lambda: picture(live).getpixel((2, 2))[2] > 240)

    gallery = page.get_by_role("region", name="Gallery")
    tiles = gallery.get_by_role("button", name="Entity Tiles")
    assert picture(tiles.locator("img")).size == (720, 120)
    tiles.click()
    field = page.get_by_label("Entity 1")
    expect(page.locator("hc-text option[value=ram_used]").first).to_be_attached()
    commit(field, "ram_used")
    page.get_by_label("Backdrop").fill("1")
    wait_until(lambda: picture(live).getpixel((2, 2))[2] < 15)

    gallery.get_by_role("button", name="Only in").click()
    gallery.get_by_role("button", name="Clock").click()
    wait_until(lambda: slots(engine, "Wide")[0] == ["tiles-face", "clock-face"])
    gallery.get_by_role("button", name="In every scene").click()
    expect(gallery.get_by_role("status")).to_contain_text("its own face, Clock")
    gallery.get_by_role("button", name="Remove face").click()
    wait_until(lambda: slots(engine, "Wide")[0] == [None, "clock-face"])
    tiles.click()
    expect(field).to_have_value("ram_used")
    assert slots(engine, "Virtual display")[0] == [None, None]
