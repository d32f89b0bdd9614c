"""However a stage batches LEDs or keeps its wiring, each run gets the bytes that it would alone."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from hypercolor_engine.model import showing
from hypercolor_engine.model.devices import Device, Hardware, Tuning
from hypercolor_engine.model.layout import Strip
from hypercolor_engine.model.members import Member
from hypercolor_engine.model.scenes import EffectSource, Layer, Zone
from hypercolor_engine.model.senses import NOTHING
from hypercolor_engine.model.state import State
from hypercolor_engine.model.zoning import assigned
from hypercolor_engine.render.output import encode, wire_of
from hypercolor_engine.render.painter import Painter, points_of, stretch_of
from hypercolor_engine.render.stage import Stage
from tests.engine.plans import planned, solid

KEYS = "abcdefgh"


def zoned_rig():
    state = State(limits_flashes=False)
    for key in KEYS:
        hardware = Hardware(Strip(1400 if key in "cd" else 30), rgbw=key in "fh")
        state = state.with_hardware(Device("virtual", {}, Hardware(), id=key), hardware)
    zone = Zone("Middles", "custom", layers=(solid(0, 0.5, 1),))
    members = [Member(key, 10, 20) for key in KEYS]
    state = state.with_scene(assigned(state.active_scene.with_zone(zone), zone, members))
    return showing.set_primary(state, Layer(EffectSource("rainbow")))


def changed(state, pick):
    device, zone = state.devices[pick(KEYS)], pick(state.active_scene.zones)
    look = pick([solid(1, 0.5, 0), Layer(EffectSource("rainbow")), Layer(EffectSource("plasma"))])
    level, start = pick([0, 0.5, 0.8, 1]), pick([0, 10, 15])
    tuning = Tuning(trim=pick([50, 100]), channel_order=pick(["RGB", "GRB"]), reversed=level == 1)
    return pick(
        [
            replace(state, brightness=level or 1),
            showing.with_zone(state, zone.with_layers(look)),
            showing.with_zone(state, replace(zone, brightness=level)),
            state.with_devices(showing.with_light(device, brightness=level)),
            state.with_devices(showing.with_light(device, look=pick([look, None]))),
            state.with_devices(replace(device, tuning=tuning)),
            state.with_devices(replace(device, released=not level)),
            state.with_scene(assigned(state.active_scene, zone, [Member(device.id, start, 25)])),
        ]
    )


def drawn_alone(output, now):
    runs = [
        Painter(part.showing, points_of((stretch_of(output, start, stop, part.extent),)))
        for start, stop, part in output.runs
    ]
    colors = np.concatenate([run.colors(now, NOTHING) for run in runs])
    return encode(colors, wire_of(output.device, 1)).ravel()


@pytest.mark.parametrize("seed", range(3))
def test_each_run_gets_its_own_bytes_through_a_series_of_changes(seed):
    pick, state, plan, stage = random.Random(seed).choice, zoned_rig(), None, None
    for now in range(60):
        plan = planned(state, now, plan, fade_s=pick([0, 0, 1.5]))
        stage = Stage(plan, dict.fromkeys(KEYS), now, stage)
        for crew in (stage.moving, stage.still):
            crew.draw(now, lambda _now: NOTHING)
        assert stage.frames.keys() == plan.outputs.keys()
        afresh = planned(state).outputs
        for key, output in plan.outputs.items():
            np.testing.assert_allclose(stage.frames[key], drawn_alone(output, now) * 1.0, atol=2)
            assert levels(output) == levels(afresh[key])
        state = changed(state, pick)


def levels(output):
    return [part.showing.look.level for a, b, part in output.runs for _ in range(a, b)]


def test_a_slider_keeps_the_wiring_and_short_runs_are_encoded_together():
    state, senders = zoned_rig(), dict.fromkeys(KEYS)
    plan = planned(state)
    stage = Stage(plan, senders, 0, None)
    dimmed = planned(replace(state, brightness=0.5), 1, plan)
    assert Stage(dimmed, senders, 1, stage).wirings is stage.wirings
    # One for the devices with a white channel, and one for the others.
    assert [len(batch.pieces) for batch in stage.wirings[0].batches] == [2, 2]
    assert dimmed.outputs["a"].runs is dimmed.outputs["b"].runs
