"""How long a device that was found stays on the list."""

from unittest.mock import AsyncMock

import pytest

from hypercolor_engine.devices.driver import Driver, Found
from hypercolor_engine.devices.finder import Finder


@pytest.mark.parametrize(("way", "after_one_miss"), [("network", ["new"]), ("usb", [])])
async def test_only_a_network_may_lose_an_answer(way, after_one_miss):
    answers = [[Found("lamp", "Lamp", "1", {"host": host})] for host in ("old", "new")] + [[], []]

    class Lamp(Driver):
        id, transport, discover = "lamp", way, AsyncMock(side_effect=answers)

    finder, hosts = Finder(list, AsyncMock()), []
    for _ in answers:
        await finder.scan([Lamp])
        hosts.append([each.config["host"] for each in finder.found.values()])
    assert hosts == [["old"], ["new"], after_one_miss, []]
