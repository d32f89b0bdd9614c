from ipaddress import ip_address

from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntryChange
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.service_info.zeroconf import ZeroconfServiceInfo
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.integration.rig import until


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


def cards(hass):
    return hass.config_entries.flow.async_progress_by_handler("hypercolor")


def wled_entry(wled):
    host = f"{wled.host}:{wled.port}"
    return MockConfigEntry(
        domain="wled", title="Eaves", unique_id=wled.mac.upper(), data={"host": host}
    )


async def test_an_announced_wled_is_untouched_until_confirmed(hass, rig, wled):
    card = await announce(hass, wled, port=1)
    assert card["description_placeholders"]["name"] == "wled-porch"
    assert (await announce(hass, wled))["reason"] == "already_in_progress"
    await rig.engine("set_color", color="red")
    assert (wled.posts, wled.sink.frames, await rig.engine_devices()) == ([], [], {})

    result = await hass.config_entries.flow.async_configure(card["flow_id"], {})
    assert result["reason"] == "wled_added"
    await rig.until_available("light.porch")
    assert len(hass.config_entries.async_entries("hypercolor")) == 1
    assert (await announce(hass, wled, port=2))["reason"] == "already_added"


async def test_a_wled_found_before_the_entry_is_offered_after(hass, wled, request):
    assert (await announce(hass, wled))["type"] == "abort"
    request.getfixturevalue("installer")
    await request.getfixturevalue("unstarted").start()
    await until(lambda: cards(hass))
    assert [card["context"]["unique_id"] for card in cards(hass)] == [wled.mac]


async def test_a_wled_entry_is_offered_once_until_it_is_added(hass, unstarted, installer, wled):
    wled_entry(wled).add_to_hass(hass)
    await unstarted.start()
    await announce(hass, wled)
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
    ignored = await hass.config_entries.flow.async_init(
        "hypercolor", context={"source": "ignore"}, data={"unique_id": wled.mac, "title": "Porch"}
    )
    await rig.restart()
    assert (await announce(hass, wled))["reason"] == "already_added"
    assert cards(hass) == []
    assert (await rig.call("hypercolor.get_status"))["running"]

    await hass.config_entries.async_remove(ignored["result"].entry_id)
    await until(lambda: cards(hass))


async def test_an_announcement_without_a_mac_is_dropped(hass, wled):
    assert (await announce(hass, wled, properties={}))["reason"] == "unidentified"
