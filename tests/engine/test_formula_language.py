"""What formulas compute, against plain Python, and how their mistakes are reported."""

import colorsys
import math
from contextlib import suppress

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hypercolor_engine.effects.definition import Frame, Points, to_colors
from hypercolor_engine.effects.formulas.effect import compile_formula
from hypercolor_engine.effects.formulas.inputs import CONSTANTS, INPUTS
from hypercolor_engine.effects.formulas.operations import FUNCTIONS
from hypercolor_engine.effects.formulas.syntax import FormulaError
from hypercolor_engine.effects.kit import Palette
from hypercolor_engine.effects.sample_music import sound_at_level
from hypercolor_engine.model.library import Formula
from hypercolor_engine.model.senses import Trigger
from tests.support.own_effects import FORMULAS, PAGE

pytestmark = pytest.mark.filterwarnings("error")

X = np.linspace(0, 1, 33)
LINE = Points(np.column_stack([X, 1 - X * X]))
SIXTY_DAYS = 60 * 86400.0
START = Frame(0.0)


def compiled(color, *values, **more):
    parts = {"id": "a", "name": "A", "description": "", "color": color, "values": values} | more
    return compile_formula(msgspec.convert(parts, Formula))


def draw(color, *values, frame=START, at=LINE):
    return to_colors(compiled(color, *values)[0].shader(at, {})(frame))


def number(expression, frame=START, at=LINE):
    return draw(f"rgb({expression}, 0, 0)", frame=frame, at=at)[:, 0]


def smoothstep(low, high, a):
    share = min(max((a - low) / (high - low), 0), 1)
    return share * share * (3 - 2 * share)


PLAIN = vars(math) | {
    "fract": lambda a: a % 1,
    "mod": lambda a, b: a % b,
    "sign": lambda a: (a > 0) - (a < 0),
    "clamp": lambda a, low=0, high=1: min(max(a, low), high),
    "mix": lambda a, b, share: a * (1 - share) + b * share,
    "step": lambda edge, a: a >= edge,
    "smoothstep": smoothstep,
    "wave": lambda a: math.sin(math.pi * a) ** 2,
    "triangle": lambda a: 2 * min(a % 1, 1 - a % 1),
}


@pytest.mark.parametrize("time", [1.37, 4 * SIXTY_DAYS + 0.37])
@pytest.mark.parametrize(
    "expression",
    [
        "sin(x*9 + t*3.1) * cos(t*0.7 - y)",
        "tan(sin(t + x)) / 2 + tanh(x - y) / 4",
        "atan2(y - 0.4, x - 0.4) / pi",
        "sqrt(x) * exp(-y) - log(1 + x) + pow(y, 1.5) / 2 - hypot(x, y) ** 2 / 4",
        "fract(x + t*0.1) - (x*3 - t) % 0.7 + mod(t, 10) / 100",
        "(t*0.1 + x) // 1 % 2 - floor(x*3) / 4 + ceil(y*3) / 8 - round(x*2.2) / 8",
        "sign(x - 0.5) * abs(y - 0.5) + min(x, y, 0.3) - max(x, y) / 2",
        "clamp(x*3 - 1) - clamp(y, 0.2, 0.6) + mix(0.1, -y, x) / 2",
        "step(0.5, x) * smoothstep(0.9, 0.2, y) - wave(x - t/7) * triangle(t*1.3 + y)",
        "x if 0.2 < x <= 0.75 and not y > 0.9 or x == 1 else -y",
        "x // pi if y > 0.5 else y",
        "(x != 0.5) - (y >= 0.75) + -x ** 2 / 2 + +0.5",
    ],
)
def test_numbers_are_python_s_at_any_uptime(expression, time):
    places = zip(LINE.x.tolist(), LINE.y.tolist(), strict=True)
    expected = [eval(expression, PLAIN | {"x": x, "y": y, "t": time}) for x, y in places]
    got = number(f"0.5 + ({expression}) / 4", Frame(time))
    assert (got - 0.5) * 4 == pytest.approx(expected, abs=1e-4)


def test_colours():
    expected = [colorsys.hsv_to_rgb((x + 0.25) % 1, 0.8, x) for x in X]
    assert draw("hsv(x + t, 0.8, x)", frame=Frame(SIXTY_DAYS + 0.25)) == pytest.approx(
        np.array(expected), abs=1e-5
    )
    ramp, loop = (to_colors(f(X)) for f in (Palette("Rainbow").ramp, Palette("Rainbow").cycle))
    assert (draw("palette(x)") == ramp).all()
    assert draw("cycle(x - 3, 0.5)") == pytest.approx(loop / 2)
    assert draw("mix(a, rgb(0, 0, 1), 0.25)", "a = palette(x)") == pytest.approx(
        ramp * 0.75 + (0, 0, 0.25)
    )
    assert (draw("palette(0) if x < 2 else palette(x)") == ramp[0]).all()
    assert (draw("rgb(4, 2, -1)") == (1, 0.5, 0)).all()


@pytest.mark.parametrize(
    "color",
    [
        "rgb(1, 1, 1 / (x - 0.5))",
        "rgb(1, 1, min(1, 1 / abs(x - 0.5)))",
        "palette(1 / (x - 0.5))",
        "cycle(t + 1 % (x - 0.5), 1)",
        "hsv(log(abs(x - 0.5)))",
        "palette(noise(x, t, 0 / (x - 0.5)))",
        "palette(random(1 // (x - 0.5)))",
        "palette(1) if sqrt(abs(x - 0.5) - 0.01) > 0.2 else palette(0)",
        "palette(spectrum(abs(x - 0.5) ** -1))",
    ],
)
def test_an_undefined_point_is_black_and_no_other(color):
    brightest = draw(color).max(axis=1)
    assert (brightest[X == 0.5] == 0).all()
    assert (brightest[X != 0.5] > 0.5).all()


def test_a_guarded_division_is_not_black():
    assert number("0.01 / x if x > 0 else 1")[0] == 1


@pytest.mark.parametrize("arguments", ["a", "a, b", "a, b, c"])
def test_noise_is_the_same_whichever_coordinates_vary_by_point(arguments):
    plain = {"a": "3.3", "b": "-7.1", "c": "t"}
    results = []
    for spread in range(8):
        values = [
            f"{k} = {v} + 0*x" if spread >> i & 1 else f"{k} = {v}"
            for i, (k, v) in enumerate(plain.items())
        ]
        results.append(
            draw(f"rgb(noise({arguments}), 0, 0)", *values, frame=Frame(SIXTY_DAYS + 1.2))[0, 0]
        )
    assert results == pytest.approx([results[0]] * 8, abs=1e-4)


def test_noise_is_smooth_across_its_seam_and_random_is_even():
    at = Points(np.column_stack([np.linspace(0, 1, 20000)] * 2))
    clouds = number("noise(x*90 - 45, y*23, t + x*31)", Frame(SIXTY_DAYS), at)
    assert np.abs(np.diff(clouds)).max() < 0.02
    assert clouds.min() < 0.15 < 0.85 < clouds.max()
    first, second = (number("random(led, floor(t))", Frame(SIXTY_DAYS + n), at) for n in (0, 1))
    assert np.histogram(first, 10, (0, 1))[0] == pytest.approx([2000] * 10, rel=0.1)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.05


def test_sound_and_triggers_are_read():
    triggers = (Trigger(0.1, 0.1, 3.0), Trigger(0.25, 0.5, 0.75))
    frame = Frame(0, sound_at_level(0.8), triggers)
    assert draw("rgb(bass, mid, treble)", frame=frame)[0] == pytest.approx((0.8, 0.6, 0.4))
    assert number("spectrum(x)", frame)[[0, -1]] == pytest.approx(frame.sound.spectrum[[0, -1]])
    assert (draw("rgb(trigger_x, trigger_y, trigger_age)", frame=frame) == (0.25, 0.5, 0.75)).all()


def test_what_does_not_move_is_left_out_of_the_frame_s_work():
    def cost(*values):
        return compiled("palette(a * sin(t))", *values)[1].frame_cost

    assert cost("a = noise(x, y) * sin(x)", "unused = noise(x, t)") == cost("a = x")


@pytest.mark.parametrize("example", FORMULAS, ids=lambda each: each["name"])
def test_the_manual_s_examples_move_as_smoothly_after_sixty_days(example):
    shader = compile_formula(msgspec.convert(example | {"id": "a"}, Formula))[0].shader(LINE, {})
    frames = [to_colors(shader(Frame(4 * SIXTY_DAYS + n / 60))) for n in range(120)]
    assert frames[0].dtype == np.float32
    changes = np.abs(np.diff(frames, axis=0)).max(axis=(1, 2))
    assert 0 < changes.min() <= changes.max() < 0.1


def test_the_manual_names_everything():
    assert not [name for name in [*INPUTS, *CONSTANTS] if f"`{name}`" not in PAGE]
    assert not [name for name in FUNCTIONS if f"`{name}`" not in PAGE and f"`{name}(" not in PAGE]


@pytest.mark.parametrize(
    ("value", "column", "words"),
    [
        ("a = x + sine(x)", 9, "did you mean sin?"),
        ("a = 2 * time", 9, "did you mean t?"),
        ("a = a + 1", 5, "before its use"),
        ("a = t * speed", 9, "already follows"),
        ("a = x ^ 2", 7, "**"),
        ("a = x > 1 ? 1 : 0", 11, "a if condition else b"),
        ("a = 2x", 5, "2*x"),
        ("a = 2 * π", 9, "no meaning"),
        ("a = sin(x", 8, "never closed"),
        ("a =\n x +", 9, "invalid syntax"),
        ("a = ", 5, "missing"),
        ("a + 1", 1, "name = expression"),
        ("a = np.sin(x)", 5, "not np.sin"),
        ("a = mix(x, y)", 5, "mix(a, b, share)"),
        ("a = clamp(x, low=1)", 17, "=="),
        ("a = sin", 5, "is a function"),
        ("a = 1 + sin(hsv(x))", 9, "given a colour"),
        ("a = (1, 0, 0)", 5, "rgb("),
        ("a = 1e999", 5, "too large"),
        ("a = " + "9" * 400, 5, "too large"),
        ("a = x in y", 5, "compare with"),
        ("a = open(x)", 5, "unknown function"),
        ("a = 'text'", 5, "no meaning"),
        ("a = x[0]", 5, "only numbers"),
        ("a = lambda: 1", 5, "only numbers"),
        ("a = " + "-" * 490 + "x", 46, "too deeply"),
        ("a = " + "x+" * 300 + "x", None, "longer than"),
    ],
    ids=lambda each: str(each)[:24],
)
def test_a_mistake_has_its_place_and_a_hint(value, column, words):
    with pytest.raises(FormulaError) as caught:
        compiled("hsv(x)", "fine = 1e-3 + 2.E2 * x  # a comment, with 2x and ^", value)
    assert (caught.value.parameter, caught.value.column) == ("values.1", column)
    assert words in str(caught.value)


def test_size_and_cost_are_bounded():
    with pytest.raises(FormulaError, match="costs"):
        compiled("palette(a)", "a = x", *["a = noise(a, y, t + a)"] * 30)
    with pytest.raises(FormulaError, match="steps"):
        compiled("palette(a)", "a = x", *["a = " + "+".join("a" * 30)] * 30)
    with pytest.raises(FormulaError, match="together"):
        compiled("palette(a)", *["a = x" + " + x" * 30] * 40)
    assert (draw("palette(9 ** 9 ** 9 ** 9)") == 0).all()


def _longer(inner):
    calls = st.builds(
        lambda name, parts: (
            f"{name}({', '.join(parts[: len(FUNCTIONS[name].parameters.split())])})"
        ),
        st.sampled_from(list(FUNCTIONS)),
        st.lists(inner, min_size=1, max_size=4),
    )
    operator = st.sampled_from(["+", "-", "*", "/", "//", "%", "**", "<", "==", "and", "or"])
    binary = st.builds("({} {} {})".format, inner, operator, inner)
    return calls | binary | st.builds("({} if {} else {})".format, inner, inner, inner)


LEAVES = st.sampled_from([*INPUTS, "0", "-1", "0.5", "1e300", "1e30", "x", "t", "(not t)"])
COLORS = ["palette({})", "cycle(x, {})", "hsv({})", "rgb(1, 0.5, 0) * {}", "palette(t) / {}", "{}"]


@settings(max_examples=400, deadline=None, database=None)
@given(
    st.sampled_from(COLORS),
    st.recursive(LEAVES, _longer, max_leaves=12),
    st.sampled_from([1, 3, 8]),
)
def test_whatever_compiles_draws_colours(color, expression, count):
    at = Points(np.column_stack([np.linspace(0, 1, count)] * 2))
    with suppress(FormulaError):
        colors = draw(color.format("a"), f"a = {expression}", frame=Frame(SIXTY_DAYS), at=at)
        assert (colors.shape, colors.dtype) == ((count, 3), np.float32)
        assert ((colors >= 0) & (colors <= 1)).all()
