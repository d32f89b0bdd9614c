"""What a party adds to Home Assistant's database, counted in the database itself."""

import asyncio
import sys
from collections import Counter
from datetime import timedelta

import pytest
from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.util import session_scope
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)
from sqlalchemy import text

from tests.integration.browser import Browser
from tests.integration.bulbs import add_bulbs
from tests.integration.rig import MASTER, animates, until
from tests.integration.test_bulbs import adopt
from tests.support.music import write_drums

ROWS = """
    SELECT states_meta.entity_id FROM states JOIN states_meta USING (metadata_id)
    UNION ALL SELECT event_types.event_type FROM events JOIN event_types USING (event_type_id)
"""


@pytest.fixture
def mock_recorder_before_hass(async_test_recorder):
    """Give Home Assistant's harness its database before it starts."""


@pytest.fixture
async def party(recorder_mock, hass, caplog):
    for chatty in ("sqlalchemy.engine", "homeassistant.components.recorder"):
        caplog.set_level("WARNING", chatty)
    return await add_bulbs(hass, 6)


async def rows(hass):
    def count():
        with session_scope(hass=hass, read_only=True) as session:
            return Counter(session.execute(text(ROWS)).scalars())

    await async_wait_recording_done(hass)
    return await get_instance(hass).async_add_executor_job(count)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("seconds", [4, pytest.param(600, marks=pytest.mark.long)])
async def test_music_adds_under_six_rows_a_minute_besides_the_bulbs(
    party, hass, hass_ws_client, rig, desk, tmp_path, seconds
):
    mesh, bulbs = party
    await adopt(rig, *(bulb.entity_id for bulb in bulbs))
    await rig.until_state("sensor.lamp_5_bulb_health", "ok")
    await rig.engine("set_audio_source", kind="file", path=str(write_drums(tmp_path / "a.wav")))
    await rig.call("light.turn_on", MASTER, effect="Spectrum")
    await animates(desk)
    stalled = Browser(await hass_ws_client(hass))
    stalled.acknowledges = False
    await stalled.subscribe()
    await stalled.start_call("wait_for_led_colors")

    before, commands = await rows(hass), len(mesh.commands)
    assert before[MASTER]
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        desk.frames.clear()
        if seconds < 60:  # Whatever is polled has its ten turns all the same.
            await until(lambda: not mesh.in_flight)  # The jump would time a command out.
            async_fire_time_changed(hass, dt_util.utcnow() + timedelta(seconds=61))
    added, commands = await rows(hass) - before, len(mesh.commands) - commands
    sys.stdout.write(f"{commands} commands to bulbs, and {added}\n")
    await animates(desk)
    assert len(stalled.events) == 1
    await stalled.close()

    # A command to a bulb is a call and a new state.
    of_bulbs = sum(added.pop(key, 0) for key in ("call_service", *(b.entity_id for b in bulbs)))
    assert 0 < of_bulbs <= 2 * (commands + 2)
    assert added.total() < seconds / 10, added
