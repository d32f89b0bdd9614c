"""Whole days in a household, from what a person does in Home Assistant to the LEDs."""

import asyncio
from contextlib import ExitStack

from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from tests.integration.dialog import Dialog, change
from tests.integration.rig import BLACK, GREEN, MASTER, RED, animates, cards, shows, until
from tests.support.hue import FakeBridge
from tests.support.openrgb import Controller, FakeOpenRgb
from tests.support.wled import FakeWled

ROOMS = ["Hall", "Sofa", "Stairs", "Window"]


def when_lit(wled, index, after):
    """Return when the white light of the test pattern first passed an LED."""
    frames = zip(wled.sink.times, wled.sink.frames, strict=False)
    return next((at for at, frame in frames if at > after and min(frame[index]) > 20), None)


async def test_moving_in(hass, unstarted, installer):
    rig = unstarted
    with ExitStack() as house:
        strips = [house.enter_context(FakeWled(name, led_count=10)) for name in ROOMS]
        bridge = house.enter_context(FakeBridge())
        known = [("wled", each.mac, each) for each in strips] + [("hue", bridge.bridge_id, bridge)]
        for domain, unique_id, device in known:
            data = {"host": f"{device.host}:{device.port}"}
            MockConfigEntry(domain=domain, unique_id=unique_id, data=data).add_to_hass(hass)

        # What Home Assistant already knows is offered, and no light changes yet.
        await rig.start()
        await until(lambda: len(cards(hass)) == 5)
        assert [(each.posts, each.sink.frames) for each in strips] == [([], [])] * 4
        assert (bridge.writes, bridge.showing()) == ([], "scene")
        bridge.press_button()
        for card in cards(hass):
            dialog = await (await Dialog.of_card(hass, card)).walk({})
            assert (await dialog.wait() if dialog.type == "progress" else dialog).step == "added"
        for name in [*ROOMS, "Lounge"]:
            await rig.until_available(f"light.{name.lower()}")
        hall, sofa, stairs, window = strips

        # One strip is identified, one flipped and one trimmed, while one is unplugged.
        await rig.call("light.turn_on", MASTER, rgb_color=RED)
        await rig.call("hypercolor.identify_device", "light.sofa", duration_s=0.5)
        await until(lambda: sofa.sink.pixels[0][2] > 0)
        await change(rig, "Stairs", "tune_device", {"Reversed": True})
        await change(rig, "Hall", "tune_device", {"Brightness trim": 60})
        await shows(hall.sink, (83, 0, 0))
        window.garbage = b"unplugged"
        await rig.stop()
        assert await hass.config_entries.async_setup(rig.entry.entry_id)
        await rig.until_available("light.hall")
        for place, name in enumerate(ROOMS):
            box = {"position": {"x": 0.125 + place / 4, "y": 0.5}, "size": {"x": 0.2, "y": 0.05}}
            await rig.engine("update_device", device=name, placement=box)
        assert rig.state("light.window") == "unavailable"
        window.garbage = None
        await rig.until_available("light.window")
        await shows(window.sink, RED)

        # A sweep crosses the room in order.
        start = hall.sink.times[-1]
        await rig.call("light.turn_on", MASTER, effect="Check Corners")
        way = [(hall, 2), (sofa, 2), (sofa, 8), (stairs, 8), (stairs, 2), (window, 8)]
        await until(lambda: when_lit(window, 8, start))
        times = [when_lit(*stop, start) for stop in way]
        assert times == sorted(set(times))

        # The look is saved, and a restart changes nothing.
        await rig.call("light.turn_on", MASTER, effect="Borealis")
        await rig.call("hypercolor.save_scene", name="Evening")
        assert "Evening" in rig.attribute(MASTER, "effect_list")
        await rig.until_state("scene.hypercolor_evening", "unknown", 2)
        before = await rig.engine("get_layout"), set(er.async_get(hass).entities)
        await rig.restart()
        assert (await rig.engine("get_layout"), set(er.async_get(hass).entities)) == before
        assert rig.attribute(MASTER, "effect") == "Borealis"
        await animates(sofa.sink)
        await until(lambda: isinstance(bridge.showing(), dict))
        await rig.stop()
    # WLED stores none of these.
    assert {key for each in strips for post in each.posts for key in post} == {"on", "tt", "udpn"}


async def test_a_working_weekday(hass, rig, desk, shelf, caplog):
    door, bar = shelf, slice(4, 8)
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.automate(
        doorbell_alert={"doorbell": "binary_sensor.bell", "lights": {"entity_id": MASTER}},
        progress_bar={"sensor": "sensor.washer", "strip": "light.desk", "first": 4},
    )
    await rig.call("light.turn_on", MASTER, rgb_color=GREEN)
    await rig.call("hypercolor.save_scene", name="Meadow")
    await rig.call("light.turn_on", MASTER, color_temp_kelvin=6500)
    await rig.call("light.turn_off", MASTER)
    await shows(desk, BLACK)

    # 06:30. A half-hour rise opens with no flash.
    start = len(desk.frames)
    await rig.call("light.turn_on", "light.desk", brightness=255, transition=1800)
    await until(lambda: len(desk.frames) > start + 5)
    assert max(max(pixel) for frame in desk.frames[start:] for pixel in frame) <= 1

    # 08:00. Adaptive Lighting steers the white, but leaves an effect that someone chose.
    steer = {"color_temp_kelvin": 3000, "brightness": 200, "transition": 0.1}
    await rig.call("light.turn_on", "light.desk", **steer)
    await until(lambda: desk.pixels[0][0] > 2 * desk.pixels[0][2] > 0)
    await rig.call("light.turn_on", "light.desk", effect="Rainbow")
    await rig.call("light.turn_on", "light.desk", **steer | {"brightness": 255})
    assert rig.attribute("light.desk", "effect") == "Rainbow"
    await animates(desk)
    await rig.call("light.turn_on", MASTER, rgb_color=(255, 255, 0))

    # The PC, which was asleep, wakes, and its keyboard joins.
    keyboard = Controller("Keyboard")
    with FakeOpenRgb(keyboard) as pc:
        config = {"port": pc.port, "controller": "Keyboard"}
        await rig.engine("add_device", driver="openrgb", config=config)
        await rig.until_available("light.keyboard")
    await rig.until_state("light.keyboard", "unavailable")
    with FakeOpenRgb(keyboard := Controller("Keyboard"), port=pc.port):
        await until(lambda: set(keyboard.shown) == {(255, 255, 0)})

        # A meeting holds the door red, and the desk shows the washer.
        meeting = {"id": "meeting", "color": "red", "priority": 20, "until_cleared": True}
        await rig.call("hypercolor.show_alert", "light.shelf", **meeting)
        await shows(door, RED)
        await rig.sense("sensor.washer", "50")
        await until(lambda: sum(desk.pixels[4]) > 10 * sum(desk.pixels[7]))
        await rig.sense("sensor.washer", "unavailable")
        await until(lambda: [pixel[2] > 0 for pixel in desk.pixels[bar]] == [1, 1, 0, 0])

        # The doorbell pulses blue, a leak overrides it, and the scene changes underneath.
        await rig.sense("binary_sensor.bell", "off")
        await rig.sense("binary_sensor.bell", "on")
        await until(lambda: door.pixels[0][2] > 100)
        leak = {"id": "leak", "color": "cyan", "priority": 90, "until_cleared": True, "wake": True}
        await rig.call("hypercolor.show_alert", **leak)
        await rig.call("scene.turn_on", "scene.hypercolor_meadow", transition=0)
        await rig.call("hypercolor.clear_alert", id="automation.doorbell_alert")
        await shows(door, (0, 255, 255))
        await shows(desk, (0, 255, 255))
        await rig.call("hypercolor.clear_alert", id="leak")
        await shows(door, RED)
        await until(lambda: desk.pixels[:4] == [GREEN] * 4 != desk.pixels[bar])

        # "Turn off the office."
        office = rig.put_in_area("Office", "light.desk", "light.shelf", "light.keyboard")
        await rig.call("light.turn_off", area_id=office)
        await until(lambda: set(keyboard.shown) == {BLACK})
        caplog.clear()

    # The PC sleeps, the washer reports, the engine crashes: the office stays dark.
    await shows(desk, BLACK)
    night = len(desk.frames), len(door.frames)
    await rig.sense("sensor.washer", "70")
    await asyncio.sleep(2)
    assert caplog.text.count("Keyboard") <= 1
    await rig.crash()
    seen = len(desk.frames)
    await until(lambda: len(desk.frames) > seen + 1)
    frames = desk.frames[night[0] :] + door.frames[night[1] :]
    assert {pixel for frame in frames for pixel in frame} == {BLACK}
    await rig.stop_automations()


async def test_film_night_beside_hyperion(hass, rig, desk, shelf, wled, users):
    walkway, lamps = desk, ["light.desk", "light.shelf"]
    assert await async_setup_component(hass, "homeassistant", {})
    await rig.engine("add_device", driver="wled", name="TV", config=wled.config)
    await rig.until_available("light.tv")
    await rig.call("light.turn_on", MASTER, rgb_color=GREEN)
    film = {"player": "media_player.tv", "lights": lamps, "seconds": 0.2}
    film |= {"handed_over": ["switch.tv_released"], "walkway": ["light.desk"]}
    bell = {"doorbell": "binary_sensor.bell", "lights": {"entity_id": "light.shelf"}, "seconds": 1}
    await rig.automate(film_night=film, doorbell_alert=bell)
    await rig.sense("binary_sensor.bell", "off")

    # The TV starts: its strip is left to Hyperion, and the rest go to 5% amber.
    await rig.sense("media_player.tv", "playing")
    await until(lambda: wled.showing() == "preset")
    wled.rival, handed_over = ("Hyperion", "127.0.0.9"), len(wled.sink.frames)
    assert rig.state("sensor.tv_health") == "released"
    assert rig.attribute("light.shelf", "brightness") == 13
    await asyncio.sleep(0.3)
    seen = len(shelf.frames)
    await until(lambda: len(shelf.frames) > seen + 1)
    amber = shelf.pixels[0]
    assert 5 > amber[0] >= amber[1] >= amber[2] == 0 < amber[0]

    await rig.sense("media_player.tv", "paused")
    await until(lambda: walkway.pixels[0][0] > 20)
    await rig.sense("media_player.tv", "playing")
    await shows(walkway, amber)

    # The doorbell pulses the shelf alone, and an old script restores what it found.
    start = len(walkway.frames)
    await rig.sense("binary_sensor.bell", "on")
    await until(lambda: shelf.pixels[0][2] > 100)
    await rig.call("scene.create", scene_id="old", snapshot_entities=["light.shelf"])
    await rig.call("light.turn_on", "light.shelf", rgb_color=RED, brightness=255)
    await shows(shelf, RED)
    await rig.call("scene.turn_on", "scene.old")
    await shows(shelf, amber)
    assert {pixel for frame in walkway.frames[start:] for pixel in frame} <= {amber}

    # A guest, who is no administrator, picks a favourite.
    await rig.call("hypercolor.set_favorite", effect="candle")
    favourite = rig.attribute("light.shelf", "effect_list")[1]
    await rig.call("light.turn_on", "light.shelf", effect=favourite, user=users["control"])
    assert rig.attribute("light.shelf", "effect") == "Candle"

    assert len(wled.sink.frames) == handed_over
    wled.rival = None
    await rig.sense("media_player.tv", "off")
    for sink in (wled.sink, walkway, shelf):
        await shows(sink, GREEN)
    assert rig.attribute("light.shelf", "effect") == "Follow scene"

    # Home Assistant updates overnight, and the strip does not fall back to its lit preset.
    await rig.call("light.turn_off", MASTER)
    await rig.stop_automations()
    await rig.stop()
    await until(lambda: not wled.live)
    assert wled.showing() == "off"
    await rig.start()
    await until(lambda: wled.live)
    assert (wled.state["on"], set(wled.sink.pixels)) == (False, {BLACK})
