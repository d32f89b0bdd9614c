from ipaddress import ip_address

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryChange
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.integration.dialog import Dialog
from tests.integration.rig import cards, until


async def announce(hass, wled, **changes):
    address = ip_address(wled.host)
    announcement = {
        "ip_address": address,
        "ip_addresses": [address],
        "port": wled.port,
        "hostname": "wled-porch.local.",
        "type": "_wled._tcp.local.",
        "name": "wled-porch._wled._tcp.local.",
        "properties": {"mac": wled.mac},
    }
    return await hass.config_entries.flow.async_init(
        "hypercolor",
        context={"source": "zeroconf"},
        data=ZeroconfServiceInfo(**announcement | changes),
    )


async def ignore(hass, card):
    data = {"unique_id": card["context"]["unique_id"], "title": "Ignored"}
    return await hass.config_entries.flow.async_init(
        "hypercolor", context={"source": "ignore"}, data=data
    )


def wled_entry(wled):
    host = f"{wled.host}:{wled.port}"
    return MockConfigEntry(
        domain="wled", title="Eaves", unique_id=wled.mac.upper(), data={"host": host}
    )


async def test_an_announced_wled_is_untouched_until_confirmed(hass, rig, wled):
    card = await announce(hass, wled, port=1)
    assert card["description_placeholders"]["title"] == "wled-porch"
    assert (await announce(hass, wled))["reason"] == "already_in_progress"
    await rig.engine("set_color", color="red")
    assert (wled.posts, wled.sink.frames, await rig.engine_devices()) == ([], [], {})

    result = await hass.config_entries.flow.async_configure(card["flow_id"], {})
    assert result["reason"] == "added"
    await rig.until_available("light.porch")
    assert len(hass.config_entries.async_entries("hypercolor")) == 1
    assert (await announce(hass, wled, port=2))["reason"] == "already_added"


async def test_a_wled_found_before_the_entry_is_offered_after(hass, wled, request):
    assert (await announce(hass, wled))["type"] == "abort"
    request.getfixturevalue("installer")
    await request.getfixturevalue("unstarted").start()
    await until(lambda: cards(hass))
    assert [card["context"]["unique_id"] for card in cards(hass)] == [f"wled:{wled.mac}"]


async def test_a_wled_entry_is_offered_once_until_it_is_added(hass, unstarted, installer, wled):
    wled_entry(wled).add_to_hass(hass)
    await unstarted.start()
    await announce(hass, wled)
    await until(lambda: cards(hass))
    (card,) = cards(hass)
    assert card["context"]["title_placeholders"] == {"name": "Eaves"}

    config = {"host": wled.host, "port": wled.port}
    await unstarted.engine("add_device", driver="wled", config=config)
    await until(lambda: not cards(hass))
    await unstarted.restart()
    await hass.async_block_till_done()
    assert cards(hass) == []


async def test_a_wled_entry_made_later_is_offered(hass, rig, wled):
    entry = wled_entry(wled)
    entry.add_to_hass(hass)
    async_dispatcher_send(hass, SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryChange.ADDED, entry)
    await until(lambda: cards(hass))


async def test_an_ignored_wled_stays_away_until_unignored(hass, rig, wled):
    await announce(hass, wled)
    ignored = await ignore(hass, *cards(hass))
    await rig.restart()
    assert (await announce(hass, wled))["reason"] == "already_added"
    assert cards(hass) == []
    assert (await rig.call("hypercolor.get_status"))["running"]

    await hass.config_entries.async_remove(ignored["result"].entry_id)
    await until(lambda: cards(hass))


async def test_an_announcement_without_a_mac_is_dropped(hass, wled):
    assert (await announce(hass, wled, properties={}))["reason"] == "unidentified"


async def test_what_the_engine_finds_is_offered_once_and_can_be_ignored(
    hass, unstarted, installer, panels
):
    # The engine searches just after it starts, and then not for ten minutes.
    await hass.async_add_executor_job(panels.announce)
    await unstarted.start()
    await until(lambda: cards(hass), 30)
    entry = MockConfigEntry(
        domain="nanoleaf", title="Hall", unique_id=panels.name, data={"host": panels.host}
    )
    entry.add_to_hass(hass)
    async_dispatcher_send(hass, SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryChange.ADDED, entry)
    await hass.async_block_till_done()
    (card,) = cards(hass)
    assert card["context"]["title_placeholders"] == {"name": panels.name}
    assert (panels.writes, panels.issued, panels.showing()) == ([], [], "Forest")

    await ignore(hass, card)
    scan = await (await Dialog.add_device(hass, "scan")).wait()
    assert cards(hass) == []
    # A card that is ignored can still be added on purpose.
    assert list(scan.choices("Devices")) == [f"Hall (Nanoleaf at {panels.host}:{panels.port})"]


async def test_the_lights_of_other_integrations_are_offered_without_their_keys(
    hass, unstarted, installer
):
    known = {"hue": "001788FFFE010203", "nanoleaf": "Shapes 4A3B", "lifx": "d0:73:d5:01:02:03"}
    for domain, unique_id in known.items():
        data = {"host": "127.0.0.1", "api_key": "theirs", "token": "theirs"}
        MockConfigEntry(domain=domain, unique_id=unique_id, data=data).add_to_hass(hass)
    await unstarted.start()
    await until(lambda: len(cards(hass)) == 3)
    assert {card["context"]["unique_id"] for card in cards(hass)} == {
        "hue:001788fffe010203",
        "nanoleaf:shapes4a3b",
        "lifx:d073d5010203",
    }
    for card in cards(hass):
        dialog = await Dialog.of_card(hass, card)
        assert "at 127.0.0.1" in dialog.text
        assert "theirs" not in str(dialog.result)
