from tests.integration.rig import BLACK, MASTER, shows, until


async def test_identify_blinks_one_device(rig, desk, shelf):
    await rig.call("light.turn_off", MASTER)
    await shows(desk, BLACK)
    shelf.frames.clear()
    await rig.call("button.press", "button.desk_identify")
    await until(lambda: set(desk.pixels) != {BLACK})
    assert {pixel for frame in shelf.frames for pixel in frame} <= {BLACK}

    await rig.engine("update_device", device="Desk", released=True)
    await rig.until_state("button.desk_identify", "unavailable")
