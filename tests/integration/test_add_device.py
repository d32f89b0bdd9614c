import re

from tests.integration.dialog import Dialog, add_by_hand, change
from tests.integration.rig import MASTER, RED, engine_processes, shows, until
from tests.support.ddp import DdpSink
from tests.support.openrgb import Controller, FakeOpenRgb
from tests.support.wled import FakeWled


async def test_every_setting_of_every_driver_has_a_label_and_help(hass, rig):
    drivers = (await rig.engine("list_drivers"))["drivers"]
    offered = (await Dialog.add_device(hass, "pick_driver")).choices("Kind of device")
    assert offered == {driver["label"]: driver["id"] for driver in drivers}
    for driver in drivers:
        form = await add_by_hand(hass, driver["id"])
        assert len(form.fields) == len(driver["config"]["properties"]) + 1
        assert driver["description"].rstrip(".") in form.text
        for label, help_text in zip(form.fields, form.helps, strict=True):
            assert re.fullmatch(r"[A-Z][A-Za-z0-9 ]+", label), driver["id"]
            assert len(help_text.split()) >= 2, (driver["id"], label)


async def test_a_wled_is_added_by_address_and_only_once(hass, rig, wled):
    engine = engine_processes()
    answers = {"Address": f" {wled.host}:{wled.port} "}
    assert "Porch" in (await add_by_hand(hass, "wled", answers)).text
    await rig.until_available("light.porch")
    await rig.call("light.turn_on", "light.porch", rgb_color=RED)
    await shows(wled.sink, RED)
    assert len(wled.sink.pixels) == 12
    assert (rig.entry.data, rig.entry.options, engine_processes()) == ({}, {}, engine)
    assert hass.config_entries.async_entries("hypercolor") == [rig.entry]
    assert "already added" in (await add_by_hand(hass, "wled", answers)).error


async def test_a_silent_address_can_be_fixed(hass, rig, wled, silent_address):
    typed = {"Address": silent_address, "Port": 80, "Name": "Attic"}
    dialog = await add_by_hand(hass, "wled", typed)
    assert dialog.step == "silent"
    assert await rig.engine_devices() == {}
    assert (await dialog.walk("device")).values == typed
    await dialog.walk({"Address": f"http://{wled.host}:{wled.port}/"})
    await rig.until_available("light.attic")


async def test_bad_answers_return_to_the_form(hass, rig):
    typed = {"Address": "strip:eighty", "Port": 70000, "Number of LEDs": 5}
    form = await add_by_hand(hass, "ddp", typed)
    assert form.error.startswith("Enter a host name")
    await form.walk({"Address": "127.0.0.1"})
    assert "Port: expected an integer from 1 to 65535" in form.error
    assert form.values == typed | {"Address": "127.0.0.1"}
    assert await rig.engine_devices() == {}
    with DdpSink() as sink:
        await form.walk({"Port": sink.port})
        await rig.call("light.turn_on", MASTER, rgb_color=RED)
        await shows(sink, RED)


async def test_virtual_devices(hass, rig):
    await add_by_hand(hass, "virtual", {"Name": "Grid", "Number of LEDs": 16, "Rows": 4})
    await add_by_hand(hass, "virtual_display", {"Name": "Dial", "Width": 64, "Height": 64})
    devices = await rig.engine_devices()
    assert (devices["Grid"]["led_count"], devices["Dial"]["display"]) == (16, True)


async def test_a_scan_that_finds_nothing_says_so(hass, rig):
    scan = await Dialog.add_device(hass, "scan")
    assert (await scan.wait()).menu == ["scan", "pick_driver"]


async def test_a_pc_lists_its_devices_and_several_are_adopted(hass, rig, silent_address):
    dialog = await Dialog.add_device(hass, "ask_host")
    await dialog.walk({"Kind of device": "openrgb", "Address": silent_address})
    assert dialog.result["errors"] == {"base": "refused"}
    with FakeOpenRgb(*(Controller(name, serial=name) for name in ("RAM", "GPU", "Pad"))) as pc:
        await dialog.walk({"Address": f"127.0.0.1:{pc.port}"})
        offered = dialog.choices("Devices")
        assert (len(offered), pc.writes) == (3, [])
        await dialog.walk({"Devices": [key for text, key in offered.items() if "Pad" not in text]})
        assert dialog.step == "added"
        await rig.call("light.turn_on", MASTER, rgb_color=RED)
        expected = [[RED] * 8, [RED] * 8, "Rainbow"]
        await until(lambda: [each.shown for each in pc.controllers] == expected)
        await rig.stop()


async def test_a_devices_own_name_stays_text(hass, rig):
    name = "<img src=x> **[a](b)** `c` &lt;"
    with FakeWled(name=name) as wled:
        added = await add_by_hand(hass, "wled", {"Address": f"{wled.host}:{wled.port}"})
        for dialog in added, await change(rig, name, "release"):
            assert name in dialog.text
            assert not re.search("<(img|a|code)", dialog.html)
        assert dialog.title == f"Release {name}"
