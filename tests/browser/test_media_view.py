from playwright.sync_api import expect

from tests.support.browser import MARKUP, commit
from tests.support.ddp import DdpSink
from tests.support.pictures import add_asset, animation, bands, saved
from tests.support.streams import PASSWORD, WebCamera

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def add_strip(engine, sink):
    config = {"host": sink.host, "port": sink.port, "led_count": 8}
    engine.call("add_device", driver="ddp", name="Desk", config=config)


def test_media_is_uploaded_shown_and_deleted(engine, studio):
    page = studio("media")
    expect(page.get_by_text("No media yet")).to_be_visible()
    files = {f"{MARKUP}.bmp": saved(bands(RED, size=(700, 700)), "BMP"), "notes.png": b"words"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_role("alert")).to_contain_text("It is not a JPEG")
    page.get_by_role("button", name="Dismiss").click()
    card = page.get_by_role("article", name=MARKUP)
    expect(card.locator("img")).to_have_js_property("naturalWidth", 320)

    with DdpSink() as desk, WebCamera(BLUE) as camera:
        add_strip(engine, desk)
        page.get_by_label("Show on").select_option("Desk")
        card.get_by_role("button", name="Show").click()
        desk.wait_for_color(RED)
        expect(card).to_contain_text("Showing")

        page.get_by_role("button", name="Add a stream").click()
        page.get_by_label("Address").fill(camera.origin)
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_role("alert")).to_contain_text("401")
        page.get_by_label("Address").fill(camera.url)
        page.get_by_role("button", name="Add", exact=True).click()
        stream = page.get_by_role("article", name="Stream")
        expect(stream).to_contain_text(camera.origin)
        expect(stream).not_to_contain_text(PASSWORD)

    card.get_by_role("button", name="Rename").click()
    commit(page.get_by_placeholder("Name"), "Sunset")
    page.get_by_role("article", name="Sunset").get_by_role("button", name="Delete").click()
    page.locator("hc-dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("It is used by the device 'Desk'")).to_be_visible()
    page.get_by_role("button", name="Delete anyway").click()
    expect(page.get_by_role("article")).to_have_count(1)


def test_an_animation_becomes_a_layer(engine, studio):
    add_asset(engine, "Blink", animation([RED, GREEN], 5000))
    with DdpSink() as desk:
        add_strip(engine, desk)
        page = studio("layers")
        page.get_by_role("button", name="Add media").click()
        page.locator("hc-dialog").get_by_role("button", name="Blink").click()
        page.get_by_label("Play", exact=True).uncheck()
        page.get_by_label("At the end").select_option("Stop")
        commit(page.get_by_label("Start at"), "12")
        desk.wait_for_color(GREEN)
    (layer,) = engine.call("get_scene")["zones"][0]["layers"]
    playback = {"speed": 1, "loop_mode": "none", "start_offset_secs": 12, "auto_play": False}
    assert layer["source"]["playback"] == playback


def test_a_web_pages_long_address_is_not_cut_short(studio):
    address = "http://127.0.0.1/radar?" + "layer=rain&" * 20
    page = studio("layers")
    page.get_by_role("button", name="Add media").click()
    page.get_by_role("button", name="A web page").click()
    page.get_by_placeholder("Address").fill(address)
    expect(page.get_by_placeholder("Address")).to_have_value(address)


def test_a_camera_is_chosen_from_home_assistants_entities(engine, studio):
    page = studio("media")
    page.locator("hc-media-view").evaluate(
        """view => {
            const entities = async () => ({"camera.door": "Front door", "light.desk": "Desk"});
            Object.assign(view.engine.connection, {standalone: false, entities});
            view.requestUpdate();
        }"""
    )
    page.get_by_role("button", name="Add a camera").click()
    choice = page.locator("hc-add-live select")
    expect(choice.locator("option:enabled")).to_have_text(["Front door"])
    choice.select_option("Front door")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("article", name="Front door")).to_contain_text("camera.door")
