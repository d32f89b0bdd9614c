"""What users write about their channels, and the shapes that come of it."""

import numpy as np
import pytest

from hypercolor_engine.devices.parts import KNOWN, arrange, parse_chain
from hypercolor_engine.model.layout import ASPECT, Strip, led_positions, place


def on_canvas(**channels):
    """Return each part's LEDs in true proportions."""
    hardware = arrange({name: parse_chain(text, 999) for name, text in channels.items()})
    points = led_positions(place(hardware.shape, (), hardware.proportion))
    assert ((points >= 0) & (points <= 1)).all()
    return [points[each.start :][: each.count] * (ASPECT, 1) for each in hardware.segments]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("3x QL120, 30", [("QL", 34)] * 3 + [("strip", 30)]),
        (" 2 X corsair ll 140 RGB fans ;ring12,", [("LL", 16)] * 2 + [("ring", 12)]),
        ("2\N{MULTIPLICATION SIGN}10 + 120 LEDs", [("strip", 10)] * 2 + [("strip", 120)]),
        ("2 SP120 RGB Pro, strip 5", [("SP Pro", 8)] * 2 + [("strip", 5)]),
        ("None", []),
        ("", []),
    ],
)
def test_lists_as_people_type_them(text, parts):
    assert [(part.name, part.led_count) for part in parse_chain(text, 204)] == parts


def test_every_known_name_is_taken():
    assert [parse_chain(part.name, 204)[0].name for part in KNOWN] == [p.name for p in KNOWN]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("30, 3x QK120", "'QK120' is not a known part.*QL, LL, HD"),
        ("3x", "'3x' is not a known part"),
        ("-4", "'-4' is not a known part"),
        ("0x QL", "'0x QL' has no LEDs"),
        ("ring 0", "'ring 0' has no LEDs"),
        ("6x QL, 1", "'1' brings it to 205 LEDs, and a channel takes 204"),
        ("999999x 99999", "a channel takes 204"),
        ("9" * 4000, "not a known part"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(ValueError, match=words):
        parse_chain(text, 204)


def test_fans_are_round_and_side_by_side():
    *fans, strip, below = on_canvas(first="3x LL120, 10", second="HD120")
    centres = np.array([fan.mean(axis=0) for fan in fans])
    pitch = centres[1, 0] - centres[0, 0]
    assert np.diff(centres, axis=0) == pytest.approx(np.array([(pitch, 0)] * 2), abs=1e-3)
    for fan, centre in zip(fans, centres, strict=True):
        radii = np.hypot(*(fan - centre).T) / pitch
        assert radii == pytest.approx([0.2] * 4 + [0.45] * 12, abs=1e-2)
    assert strip[:, 0].min() > fans[-1][:, 0].max()
    assert below[:, 1].min() > fans[0][:, 1].max()


def test_short_channels_share_a_line():
    fans = on_canvas(**dict.fromkeys("abcdef", "Aer"))
    assert len({round(fan[:, 1].mean(), 2) for fan in fans}) == 2


def test_a_lone_strip_is_a_plain_strip():
    assert arrange({"a": [], "b": parse_chain("60", 60)}).shape == Strip(60)
