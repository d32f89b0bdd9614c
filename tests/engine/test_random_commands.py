"""No order of commands may break the engine or its store, and a refused one changes nothing."""

import json
import random
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from hypercolor_engine.commands.table import COMMANDS
from tests.support.ddp import DdpSink
from tests.support.engine import EngineProcess
from tests.support.fuzz import Fuzzer
from tests.support.pictures import add_asset, animation, bands, saved
from tests.support.sound_servers import write_song
from tests.support.streams import KEY, PASSWORD, WebCamera

SEEDS = st.integers(0, 2**32)


def stored(engine):
    lights = engine.call("get_lights")
    devices = {
        key: (d["light"], d["settings"], d["config"]) for key, d in lights["devices"].items()
    }
    assets = [(each["id"], each["name"]) for each in engine.call("list_assets")["assets"]]
    replies = map(engine.call, ("get_scene", "export_setup", "get_floor_plan"))
    return *replies, lights["output"]["light"], devices, assets


class Commands(RuleBasedStateMachine):
    """`deck` is dealt across runs, so that every command of the table has its turn."""

    def __init__(self, folder, camera, deck):
        super().__init__()
        self.deck, self.calls, self.ending = deck, 0, ExitStack()
        folder.mkdir()
        sink = self.ending.enter_context(DdpSink())
        self.engine = self.ending.enter_context(EngineProcess(folder / "data"))
        self.fuzzer = Fuzzer(self.engine, sink, camera, write_song(folder / "song.wav", 1))

    @initialize(seed=SEEDS)
    def furnish(self, seed):
        self.chance, engine = random.Random(seed), self.engine
        add_asset(engine, "Ann", saved(bands((255, 0, 0), size=(400, 3))))
        add_asset(engine, "Bob", animation([(255, 0, 0), (0, 0, 255)], 50))
        engine.call("add_device", driver="virtual", config={"led_count": 12})
        engine.call("add_device", driver="virtual_display", config={"width": 32, "height": 16})
        engine.call("save_playlist", name="Ann", entries=[{"effect": "plasma"}])
        engine.call("set_effect", query="plasma")
        self.state = stored(engine)

    @rule(seed=SEEDS)
    def send_usual_commands(self, seed):
        self.chance.seed(seed + self.chance.random())
        for name in self.fuzzer.usual_names(self.chance, 8):
            self.send(name)

    @rule()
    def go_on_through_the_table(self):
        for _ in range(8):
            self.send(next(self.deck))

    @precondition(lambda self: self.calls > 150)
    @rule()
    def restart(self):
        self.engine.stop()
        self.engine.start()
        assert stored(self.engine) == self.state
        self.calls = 0

    def send(self, name):
        engine, arguments = self.engine, self.fuzzer.arguments(name, self.chance)
        status, reply = engine.post(f"/api/v1/{name}", json.dumps(arguments).encode())
        assert status < 500, (name, arguments, reply, engine.log)
        if name.endswith("playlist"):
            engine.call("stop_playlist")  # It would change things by itself.
        for given in (arguments, reply):
            if isinstance(upload_id := given.get("upload_id"), str):
                engine.post("/api/v1/cancel_upload", json.dumps({"upload_id": upload_id}).encode())
        before, self.state = self.state, stored(engine)
        if status != 200 or self.fuzzer.commands[name]["read_only"]:
            assert self.state == before, (name, arguments, reply)
        said = json.dumps([reply, self.state])
        assert not [each for each in (PASSWORD, KEY, engine.token) if each in said], name
        self.calls += 1

    def teardown(self):
        with self.ending:
            self.restart()
        for word in ("Traceback", "was damaged", PASSWORD, KEY):
            assert word not in self.engine.log


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("number", "runs", "steps"), [(1, 2, 20), pytest.param(2, 12, 70, marks=pytest.mark.long)]
)
def test_random_commands(tmp_path, number, runs, steps):
    dealt, folders = [], (tmp_path / str(n) for n in count())

    def deal():
        chance = random.Random(number)
        while True:
            for name in chance.sample(sorted(COMMANDS), len(COMMANDS)):
                dealt.append(name)
                yield name

    # A failure is not shrunk, since the engine's IDs differ from run to run.
    options = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with WebCamera((255, 0, 0)) as camera:
        deck = deal()
        machine = seed(number)(lambda: Commands(next(folders), camera, deck))
        run_state_machine_as_test(machine, settings=options)
    assert set(dealt) == COMMANDS.keys()
