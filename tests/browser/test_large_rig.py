import pytest
from playwright.sync_api import expect

from tests.support.waiting import wait_until


@pytest.mark.long
def test_one_of_200_devices_and_one_of_500_scenes_are_found_and_used(engine, studio):
    engine.call("set_effect", query="plasma")
    for number in range(500):
        engine.call("save_scene", name=f"Look {number}")
    for number in range(200):
        engine.call("add_device", driver="virtual", name=f"Strip {number}", config={"led_count": 9})

    page = studio("devices")
    expect(page.get_by_role("article")).to_have_count(200)
    page.get_by_label("Search devices").fill("strip 137")
    page.get_by_role("article").get_by_role("switch").uncheck()
    (off,) = wait_until(lambda: engine.call("get_status")["hidden_devices"])
    assert off["name"] == "Strip 137"

    page.get_by_role("button", name="Scenes").click()
    expect(page.get_by_role("article")).to_have_count(500)
    page.get_by_label("Search", exact=True).fill("437")
    page.get_by_text("Look 437").click()
    expect(page.get_by_role("article")).to_contain_text("Active")
    assert engine.call("get_status")["scene"]["name"] == "Look 437"
