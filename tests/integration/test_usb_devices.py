import shlex

import pytest

from tests.integration.dialog import Dialog
from tests.integration.rig import cards, until
from tests.support.controllers import FakeHue2, FakeUniHub
from tests.support.usb import FakeBus


@pytest.fixture
def usb():
    with FakeBus() as bus:
        yield bus


@pytest.fixture
def engine_python(engine_python, usb, tmp_path):
    """An interpreter whose engine has the fake bus in place of the machine's USB."""
    command = shlex.join([str(engine_python), "-I", *usb.launcher])
    (script := tmp_path / "python").write_text(f'#!/bin/sh\nshift 3\nexec {command} "$@"\n')
    script.chmod(0o755)
    return script


def nzxt(product):
    return FakeHue2(f"1e71:{product}", {0: 10}, [[0x04], []])


async def test_a_card_comes_and_goes_with_the_plug(hass, rig, usb):
    device = usb.plug(nzxt("2002"))
    await until(lambda: cards(hass), 30)
    usb.unplug(device)
    await until(lambda: not cards(hass), 30)
    assert device.opened == 0


async def test_several_are_adopted_with_their_needs_warnings_and_risks(hass, rig, usb):
    hub = usb.plug(FakeUniHub("0cf2:a100", [2], serial="0012"))
    for product in ("2002", "2002", "2006"):
        usb.plug(nzxt(product))
    dialog = await (await Dialog.add_device(hass, "scan")).wait()
    assert (await dialog.walk({})).error == "Choose at least one device."
    keys = sorted(rig.entry.runtime_data.found)
    assert sorted(dialog.choices("Devices").values()) == keys

    await dialog.walk({"Devices": keys}, {"Fans 1": 2})
    assert "flash memory" in dialog.text
    assert (await dialog.walk({"I accept this risk": False})).error
    assert hub.opened == 0
    await dialog.walk({"I accept this risk": True})
    for name in ("Left", "Right"):
        assert "so they may swap" in dialog.text
        await dialog.walk({"Name": name})
    assert dialog.html.count("<li>") == len(await rig.engine_devices()) == 4
    await hass.async_block_till_done()
    assert cards(hass) == []
