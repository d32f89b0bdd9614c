"""No order of commands may break the engine or its store, and a refused one changes nothing."""

import json

import pytest

from tests.support.ddp import DdpSink
from tests.support.fuzz import Fuzzer
from tests.support.pictures import add_asset, animation, bands, saved


def settings(engine):
    lights = engine.call("get_lights")
    devices = {
        key: (d["light"], d["settings"], d["config"]) for key, d in lights["devices"].items()
    }
    return engine.call("get_scene"), lights["output"]["light"], devices, lights["scenes"]


@pytest.mark.parametrize(
    ("seed", "restarts"), [(1, 2), *(pytest.param(n, 8, marks=pytest.mark.long) for n in (2, 3))]
)
def test_random_commands(engine, seed, restarts):
    add_asset(engine, "Ann", saved(bands((255, 0, 0), size=(400, 3))))
    add_asset(engine, "Bob", animation([(255, 0, 0), (0, 0, 255)], 50))
    with DdpSink() as sink:
        fuzzer = Fuzzer(engine, sink, seed)
        for _ in range(restarts):
            for _ in range(120):
                before = settings(engine)
                name, arguments = fuzzer.next()
                status, reply = engine.post(f"/api/v1/{name}", json.dumps(arguments).encode())
                assert status < 500, (name, arguments, reply)
                if status != 200:
                    assert settings(engine) == before, (name, arguments, reply)
                engine.call("stop_playlist")  # It would change things by itself.
            before = settings(engine)
            engine.stop()
            engine.start()
            assert settings(engine) == before
    assert "damaged" not in engine.log
