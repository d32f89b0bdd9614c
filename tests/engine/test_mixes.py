"""The keys that name stacks of layers. Home Assistant's scenes store them."""

from hypercolor_engine.model.mixes import mix_key
from hypercolor_engine.model.scenes import EffectSource, Layer


def key(name="Stars", speed=1.0):
    return mix_key([Layer(EffectSource("plasma", {"speed": speed}), "", name, "screen", 0.5)])


def test_a_key_stays_as_scenes_have_stored_it():
    assert key(speed=1.0) == key(speed=1) == "fca4955b"


def test_text_that_looks_like_a_number_is_told_apart():
    assert key("[v1.0]") != key("[v1]")
