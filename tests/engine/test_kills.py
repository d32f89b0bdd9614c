"""SIGKILL at random moments, and a start with everything wrong at once."""

import json
import random
import threading
from contextlib import suppress
from http.client import HTTPException
from itertools import count

import pytest

from tests.engine.helpers import RED
from tests.engine.test_python_effects import PATIENCE_S, problems, save
from tests.engine.test_store import grow, scene_names
from tests.support.pictures import add_asset, bands, saved
from tests.support.uploads import upload
from tests.support.waiting import wait_until

PICTURE = saved(bands(RED, size=(8, 8)))


class Ledger:
    """Makes changes and notes those that were acknowledged. One more may have been under way."""

    def __init__(self, engine):
        self._engine, self._numbers = engine, count(1)
        self.names = {"scenes": set(), "devices": set(), "assets": set()}
        self.plan_widths, self.must_be_off = {None}, False

    def change(self, chance):
        engine, number = self._engine, next(self._numbers)
        name = f"Number {number}"
        # However quick the machine is, a small store must not grow large before the kill.
        roomy = [kind for kind, names in self.names.items() if len(names) < 12]
        match chance.choice([*roomy, "plan", "light", "light"]):
            case "scenes" as kind:
                engine.call("save_scene", name=name)
                self.names[kind].add(name)
            case "devices" as kind:
                engine.call("add_device", driver="virtual", name=name, config={"led_count": 2})
                self.names[kind].add(name)
            case "assets" as kind:
                self.names[kind].add(add_asset(engine, name, PICTURE)["name"])
            case "plan":
                self.plan_widths.add(width := number % 1000 + 1)
                plan = saved(bands(RED, size=(width, 2)))
                engine.call("set_floor_plan", upload_id=upload(engine, plan))
                self.plan_widths = {width}
            case "light":  # In a large store, this goes to the file of changes.
                self.must_be_off = False
                engine.call("set_light", on=True, brightness=chance.randint(1, 100))
                engine.call("set_output_power", state="paused")
                self.must_be_off = True

    def check(self):
        call = self._engine.call
        assets = call("list_assets")["assets"]
        assert self.names["scenes"] <= scene_names(self._engine)
        assert self.names["devices"] <= {each["name"] for each in call("get_devices")["devices"]}
        assert self.names["assets"] <= {each["name"] for each in assets}
        for asset in assets[-3:]:
            assert call("get_asset_picture", asset=asset["id"])["data"]
        assert not any(each["problem"] for each in assets)
        assert (call("get_floor_plan")["floor_plan"] or {}).get("width") in self.plan_widths
        assert call("get_status")["paused"] or not self.must_be_off


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("size", ["small", "large"])
@pytest.mark.parametrize("kills", [2, pytest.param(100, marks=pytest.mark.long)])
def test_nothing_that_was_acknowledged_is_lost_to_a_kill(engine, size, kills):
    chance, ledger, stores = random.Random(size), Ledger(engine), []
    if size == "large":
        grow(engine)
    for _ in range(kills):
        engine.call("cancel_upload", upload_id=upload(engine, b"Uploads are working."))
        ledger.change(chance)
        killer = threading.Timer(chance.uniform(0, 0.25), engine.process.kill)
        killer.start()
        with suppress(OSError, HTTPException, json.JSONDecodeError):
            while True:
                ledger.change(chance)
        killer.join()
        engine.kill()
        stores.append((engine.data_dir / "state.changes.json").exists())
        engine.start()
        ledger.check()
        assert not (engine.data_dir / "uploads").exists()
        thin_out(engine, ledger)
    assert "damaged" not in engine.log
    assert kills < 100 or any(stores) == (size == "large")


def thin_out(engine, ledger):
    """Keep a small store small."""
    commands = {"scenes": "delete_scene", "devices": "remove_device", "assets": "delete_asset"}
    engine.call("turn_on_scene", name="Default")
    ledger.must_be_off = False
    for kind, command in commands.items():
        for name in sorted(ledger.names[kind])[:-3]:
            engine.call(command, **{kind[:-1]: name})
            ledger.names[kind].remove(name)


@pytest.mark.long
def test_a_start_with_a_throwing_effect_a_hanging_one_and_a_truncated_store(engine, add_strip):
    strip, *_ = map(add_strip, ("Plain", "Throws", "Hangs"))
    save(engine, "throws", each_frame="1 / 0")
    save(engine, "hangs", each_frame="time.sleep(1000)")
    engine.call("rescan_effects")
    engine.call("set_color", color="red")
    for name in ("Throws", "Hangs"):
        engine.call("set_light", device=name, effect=name)
    engine.call("create_scene", name="Precious")
    engine.kill()
    file = engine.data_dir / "state.json"
    file.write_bytes(file.read_bytes()[:-20])
    engine.start()
    assert scene_names(engine) == {"Precious"}
    assert strip.next_frames(1) == [[RED] * 12]
    causes = ("state.json was damaged", "ZeroDivisionError", "hangs.py")
    wait_until(lambda: all(each in problems(engine) for each in causes), PATIENCE_S)
