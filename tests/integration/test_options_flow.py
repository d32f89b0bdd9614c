import pytest

from custom_components.hypercolor.address import BadAddressError, format_address, parse_address
from tests.integration.dialog import Dialog, add_by_hand, change
from tests.integration.rig import GREEN, MASTER, RED, shows, until
from tests.support.wled import FakeWled


async def test_a_device_is_resized_renamed_released_and_taken_back(rig, desk):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    form = await change(rig, "Desk", "edit_device")
    held = {"Name": "Desk", "Address": "127.0.0.1", "Port": desk.port, "Number of LEDs": 8}
    assert form.values == held
    await form.walk({"Number of LEDs": 12.0, "Rows": 5})
    assert form.error == "That did not work: Rows: 12 LEDs do not make 5 equal rows"
    await form.walk({"Rows": 3, "Name": "Rail"})
    await until(lambda: desk.pixels == [RED] * 12)
    await change(rig, "Rail", "edit_device", {"Rows": None})
    assert "rows" not in (await rig.engine_devices())["Rail"]["config"]

    await change(rig, "Rail", "release", {})
    assert rig.state("light.desk") == "unavailable"
    await change(rig, "Rail", "take", {})
    await rig.until_available("light.desk")


async def test_corrections_reach_the_leds(rig, desk):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    form = await change(rig, "Desk", "tune_device")
    assert len(form.values) == len((await rig.engine_devices())["Desk"]["settings"])
    await form.walk({"White balance": "warm"})
    assert "White balance: expected an array of 3" in form.error
    await form.walk({"White balance": "1, 0.5, 0.25", "Channel order": "GRB", "Reversed": True})
    await shows(desk, GREEN)
    again = await change(rig, "Desk", "tune_device")
    assert (again.values["White balance"], again.values["Reversed"]) == ("1.0, 0.5, 0.25", True)


async def test_a_silent_device_shows_its_problem_and_can_be_moved(hass, rig, wled, silent_address):
    await add_by_hand(hass, "wled", {"Address": silent_address, "Name": "Attic"}, "add_anyway")
    await rig.until_state("light.attic", "unavailable")
    menu = await change(rig, "Attic")
    while "Reconnecting" not in menu.text:
        menu = await change(rig, "Attic")
    (report,) = (await rig.engine("get_devices"))["devices"]
    assert report["problem"][1:] in menu.text
    assert report["advice"][1:] in menu.text
    assert menu.menu == ["edit_device", "tune_device", "release"]
    await menu.walk("edit_device", {"Address": f"{wled.host}:{wled.port}"})
    await rig.until_available("light.attic")


async def test_swapped_hardware_is_accepted_on_request(rig):
    with FakeWled(name="Porch", mac="aabbcc000001") as wled:
        await rig.engine("add_device", driver="wled", config={"host": wled.host, "port": wled.port})
        await rig.until_available("light.porch")
        wled.info["mac"] = "aabbcc000002"
        await rig.restart()
        devices = rig.entry.runtime_data.devices
        await until(lambda: [device["remedy"] for device in devices.values()] == ["replace"])
        await change(rig, "Porch", "replaced", {})
        await rig.until_available("light.porch")


async def test_the_demo_room(hass, rig):
    await Dialog.configure(rig, "add_demo_room", {})
    assert len(hass.states.async_entity_ids("light")) == len(await rig.engine_devices()) + 1 > 3
    assert rig.attribute(MASTER, "effect") in rig.attribute(MASTER, "effect_list")


async def test_a_stopped_engine_is_reported(rig):
    form = await Dialog.configure(rig, "add_demo_room")
    await rig.stop()
    assert (await form.walk({})).step == "engine_unavailable"
    assert (await Dialog.configure(rig)).step == "engine_unavailable"


def test_addresses():
    for text, config in {
        "wled.local": {"host": "wled.local"},
        "10.0.0.2:81": {"host": "10.0.0.2", "port": 81},
        "fd00::2": {"host": "fd00::2"},
        "[fd00::2]:81": {"host": "fd00::2", "port": 81},
    }.items():
        assert parse_address(text) == config
        assert format_address(config) == text
    for text in ("", " ", ":80", "http://", "strip:99999"):
        with pytest.raises(BadAddressError):
            parse_address(text)
