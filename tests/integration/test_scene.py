from tests.integration.rig import BLACK, BLUE, GREEN, MASTER, RED, shows, until

EVENING = "scene.hypercolor_evening"


async def test_a_saved_scene_returns_whole_and_resumes_output(rig, desk, shelf, users):
    await rig.call("light.turn_on", MASTER, rgb_color=RED)
    await rig.call("light.turn_on", "light.desk", rgb_color=BLUE)
    await rig.call("hypercolor.save_scene", name="Evening")
    await rig.until_available(EVENING)
    assert rig.device(EVENING) == rig.device(MASTER)

    # The second round shows that the first one's changes did not reach the saved scene.
    for transition in ({}, {"transition": 0}):
        await rig.call("light.turn_on", [MASTER, "light.desk"], rgb_color=GREEN)
        await rig.call("light.turn_off", MASTER)
        await shows(desk, BLACK)
        await rig.call("scene.turn_on", EVENING, user=users["control"], **transition)
        assert rig.state(MASTER) == "on"
        await shows(desk, BLUE)
        await shows(shelf, RED)


async def test_the_state_is_the_last_activation_through_any_interface(rig):
    for name in ("Evening", "Party"):
        await rig.engine("create_scene", name=name)
    await rig.until_available("scene.hypercolor_party")
    assert rig.state(EVENING) == "unknown"
    await rig.call("scene.turn_on", EVENING)
    first = rig.state(EVENING)
    assert first != "unknown"
    await rig.engine("activate_scene", name="Evening")
    await until(lambda: rig.state(EVENING) > first)
    second = rig.state(EVENING)

    await rig.crash()
    assert rig.state(EVENING) == second
    await rig.call("scene.turn_on", EVENING)
    assert rig.state(EVENING) > second
    assert rig.state("scene.hypercolor_party") == "unknown"
