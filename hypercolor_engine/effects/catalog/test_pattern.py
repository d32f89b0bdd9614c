"""Test Pattern."""

import numpy as np

from .. import controls
from ..kit import Floats, Frame, Numbers, Paletted, Picture, Points, Shader, effect, mixed
from ..sprites import fade

COLORS = np.array([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 0.75, 0), (0, 0, 0)], np.float32)
RED, GREEN, BLUE, YELLOW, BLACK = range(len(COLORS))
CHANNELS = np.array([RED, BLACK, GREEN, GREEN, BLACK, BLUE, BLUE, BLUE, BLACK, BLACK])
PASS_S = 3
HELP = (
    "Direction: each device starts green and ends red. "
    "Corners: red is top left, green top right, blue bottom left and yellow bottom right. "
    "Channels: one red, two green, three blue. "
    "Count: every tenth LED is green, and every fiftieth red. "
    "Across and Down: a bar crosses the canvas from the left, or from the top"
)


@effect(
    "Test Pattern",
    "utility",
    "setup layout calibrate orientation wiring check",
    [
        controls.speed(),
        controls.choice(
            "pattern",
            "Direction",
            ("Direction", "Corners", "Channels", "Count", "Across", "Down"),
            HELP,
        ),
    ],
    presets={
        "Check Corners": {"pattern": "Corners"},
        "Check Channel Order": {"pattern": "Channels"},
        "Count LEDs": {"pattern": "Count"},
    },
)
def test_pattern(at: Points, pattern: str) -> Shader:
    """A white light runs from each device's green first LED to its red last, to check a layout."""
    number = at.index + 1
    if pattern == "Channels":
        # A device too short for the pattern plays it over time.
        short = at.count < np.full(len(at), len(CHANNELS) - 2)
        return lambda frame: Paletted(
            COLORS,
            CHANNELS.take(at.index + short * (int(frame.time * 1.5) % len(CHANNELS)), mode="wrap"),
        )
    if pattern in ("Across", "Down"):
        course = at.x if pattern == "Across" else at.y
        return _swept(COLORS * 0.15, np.full(len(at), BLUE), [course])
    if pattern == "Corners":
        corner = np.where(
            at.y > 0.5, np.where(at.x > 0.5, YELLOW, BLUE), np.where(at.x > 0.5, GREEN, RED)
        )
        return _swept(COLORS * 0.7, corner, [at.x, at.y])
    if pattern == "Count":
        marks = [number % 50 == 0, number % 10 == 0]
    else:
        marks = [(number == at.count) & (number > 1), number == 1]
    color = np.select(marks, [RED, GREEN], BLUE)
    # The runner passes the marks by, so that they can always be read.
    return _swept(
        COLORS * np.array([1, 1, 0.35], np.float32),
        color,
        [np.where(color == BLUE, at.fraction, 2)],
    )


def _swept(colors: Floats, color: Numbers, courses: list[Floats]) -> Shader:
    """Send a white light over fixed colours, along each course in turn."""
    white, way = np.ones((1, 3), np.float32), np.linspace(0, 1, 256)
    table = np.concatenate([mixed(each[None], white, way * way) for each in colors])

    def shade(frame: Frame) -> Picture:
        lap, part = divmod(frame.time / PASS_S, 1)
        behind = part * 1.2 - courses[int(lap) % len(courses)]
        return Paletted(table, color * 256 + (fade(behind * 5, 0.15, 0.85) * 255).astype(np.intp))

    return shade
