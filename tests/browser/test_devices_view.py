import pytest
from playwright.sync_api import expect

from tests.support.browser import MARKUP, commit
from tests.support.govee import FakeGovee
from tests.support.hue import FakeBridge
from tests.support.openrgb import Controller, FakeOpenRgb
from tests.support.waiting import wait_until
from tests.support.wled import FakeWled


def devices(engine):
    return {each["name"]: each for each in engine.call("get_devices")["devices"]}


def test_a_found_strip_is_adopted_tuned_released_and_removed(engine, studio):
    page = studio("devices")
    expect(page.get_by_text("No devices yet")).to_be_visible()
    with FakeWled(MARKUP) as wled:
        engine.call("discover_devices", driver="wled", **wled.config)
        page.get_by_role("button", name=f"Add {MARKUP}").click()
        card = page.get_by_role("article", name=MARKUP)
        card.get_by_role("switch").uncheck()
        expect(card).to_contain_text("Off")
        card.get_by_text(MARKUP).click()

        page.get_by_label("Trim").fill("60")
        page.get_by_label("Green").fill("0.5")
        page.get_by_label("Channel order").select_option("GRB")
        commit(page.get_by_label("Power cap"), "0.01")
        expect(page.get_by_role("alert")).to_contain_text("Max amps: 30 LEDs draw")
        commit(page.get_by_label("Power cap"), "2")
        tuned = {"trim": 60, "white_balance": [1, 0.5, 1], "channel_order": "GRB", "max_amps": 2}
        wait_until(lambda: tuned.items() <= devices(engine)[MARKUP]["settings"].items())

        page.get_by_role("button", name="Release").click()
        expect(page.get_by_text("Released to its own firmware")).to_be_visible()
        page.get_by_role("button", name="Take back").click()
        page.get_by_role("button", name="Rename").click()
        commit(page.get_by_placeholder("Name"), "Shelf")
        expect(page.get_by_role("heading", name="Shelf")).to_be_visible()

    page.get_by_role("button", name="Remove device").click()
    page.get_by_role("button", name="Cancel").click()
    assert list(devices(engine)) == ["Shelf"]
    page.get_by_role("button", name="Remove device").click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("No devices yet")).to_be_visible()
    assert not devices(engine)


def test_a_bridge_is_added_by_hand_and_paired(engine, studio):
    page = studio("devices/add")
    with FakeBridge() as bridge:
        bridge.add_area("Kitchen", [(0, 0, 0)])
        page.get_by_role("button", name="Philips Hue").click()
        page.get_by_role("button", name="Pair", exact=True).click()
        expect(page.get_by_role("alert")).to_have_text("Host is needed")
        page.get_by_label("Host").fill(bridge.host)
        page.get_by_text("More settings").click()
        page.get_by_label("Port").fill(str(bridge.port))
        page.get_by_role("button", name="Pair", exact=True).click()
        expect(page.get_by_text("Press the round button")).to_be_visible()
        expect(page.get_by_role("timer")).not_to_have_text("60")
        assert not devices(engine)

        bridge.press_button()
        page.get_by_role("combobox", name="Area").select_option("Kitchen")
        page.get_by_role("button", name="Pair", exact=True).click()
        expect(page.get_by_role("article", name="Kitchen")).to_be_visible()
        assert devices(engine)["Kitchen"]["led_count"] == 1

        bridge.tokens.clear()
        for released in (True, False):
            engine.call("update_device", device="Kitchen", released=released)
        page.get_by_text("Needs pairing").click()
        bridge.press_button()
        page.get_by_role("button", name="Pair again").click()
        expect(page.get_by_text("Connected", exact=True)).to_be_visible()
        assert bridge.tokens


def test_a_risky_setting_needs_consent_and_an_address_is_searched(engine, studio):
    page = studio("devices/add")
    dialog = page.locator("hc-add-device")
    with FakeGovee() as lamp, FakeOpenRgb(Controller("RAM")) as server:
        dialog.get_by_role("button", name="Govee").click()
        page.get_by_label("Host").fill(lamp.host)
        page.get_by_text("More settings").click()
        page.get_by_label("Segments").fill("4")
        add = dialog.get_by_role("button", name="Add", exact=True)
        add.click()
        expect(dialog.get_by_text("Govee does not document")).to_be_visible()
        expect(add).to_be_disabled()
        assert not devices(engine)
        page.get_by_label("I accept this risk").check()
        add.click()
        expect(page.get_by_role("article")).to_contain_text("4 LEDs")

        page.get_by_role("button", name="Add a device").click()
        dialog.get_by_role("button", name="OpenRGB Any").click()
        page.get_by_text("More settings").click()
        page.get_by_label("Port").fill(str(server.port))
        page.get_by_role("button", name="Search this address").click()
        page.get_by_role("button", name="Add RAM").click()
        expect(page.get_by_role("article", name="RAM")).to_be_visible()


def test_a_found_device_with_a_warning_shows_it_before_it_is_added(engine, studio):
    page = studio("devices")
    with FakeOpenRgb(Controller("RAM"), Controller("RAM")) as server:
        engine.call("discover_devices", driver="openrgb", port=server.port, host="127.0.0.1")
        page.get_by_role("button", name="Add RAM").first.click()
        expect(page.locator("hc-add-device").get_by_text("so they may swap")).to_be_visible()
        assert not devices(engine)


@pytest.mark.long
def test_a_device_that_is_away_says_why_and_is_given_its_new_address(engine, studio):
    engine.call("add_demo_room")
    with FakeWled() as wled:
        engine.call("add_device", driver="wled", name="Porch", config={"host": wled.host})
        page = studio("devices")
        page.get_by_role("button", name="1 with a problem").click()
        expect(page.get_by_role("article")).to_have_count(1)
        page.get_by_text("Not reachable").click()
        expect(page.get_by_text(devices(engine)["Porch"]["advice"])).to_be_visible()
        page.get_by_label("Port", exact=True).fill(str(wled.port))
        page.get_by_role("button", name="Apply").click()
        expect(page.get_by_text("Connected", exact=True)).to_be_visible()
        assert devices(engine)["Porch"]["led_count"] == 30


def test_a_matrix_is_made_a_display_with_its_own_face_rate(engine, studio):
    engine.call("add_device", driver="virtual", name="Panel", config={"led_count": 64, "rows": 8})
    page = studio("devices")
    page.get_by_role("article", name="Panel").get_by_text("Panel").click()
    page.get_by_label("Show faces").check()
    page.get_by_label("Face frames a second").fill("20")
    wait_until(lambda: devices(engine)["Panel"]["settings"]["face_fps"] == 20)
    assert [each["name"] for each in engine.call("list_displays")["displays"]] == ["Panel"]
