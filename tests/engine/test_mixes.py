"""The keys that name stacks of layers. Home Assistant's scenes store them."""

from hypercolor_engine.model.mixes import MOST_MIXES, MixKeeper, mix_key
from hypercolor_engine.model.scenes import EffectSource, Layer
from hypercolor_engine.model.showing import set_primary
from hypercolor_engine.model.state import State


def key(name="Stars", speed=1.0):
    return mix_key([Layer(EffectSource("plasma", {"speed": speed}), "", name, "screen", 0.5)])


def test_a_key_stays_as_scenes_have_stored_it():
    assert key(speed=1.0) == key(speed=1) == "fca4955b"


def test_text_that_looks_like_a_number_is_told_apart():
    assert key("[v1.0]") != key("[v1]")


def test_dragging_a_slider_does_not_push_out_the_mixes_that_stayed():
    keeper, state, keys = MixKeeper(), State(), []
    for step in range(1, 3 * MOST_MIXES):
        layers = [Layer(EffectSource("plasma"), opacity=step / 1000)]
        now = step * 60 if step <= 100 else 7000 + step / 30
        state = keeper.keeping(set_primary(state, *layers), now)
        keys.append(mix_key(layers))
    assert state.mixes.keys() >= {*keys[:100], *keys[-30:]}
    assert len(state.mixes) < 140
