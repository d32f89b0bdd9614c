"""Beat Sweep."""

from .. import controls
from ..kit import Frame, Picture, Points, Shader, along, effect, polar, smoothstep
from ..music import Show, backdrop, heard, hop, pulse, to_and_fro

BEATS = {"Beat": 1, "2 beats": 2, "4 beats": 4}


@effect(
    "Beat Sweep",
    "audio",
    "music beat tempo wipe curtain bold party",
    [
        controls.speed(),
        controls.choice("every", "2 beats", tuple(BEATS), "How often a colour sweeps in"),
        controls.palette("Neon"),
    ],
    presets={"Jump Cuts": {"every": "Beat", "palette": "Sunset"}},
)
def beat_sweep(at: Points, every: str, palette: str) -> Shader:
    """On the beat a new colour sweeps across the room, each time from another side."""
    show, radius = Show(at, palette), polar(at)[0] / 0.84
    ways = [along(at, 0), along(at, 205), radius, along(at, 180), along(at, 335), 1 - radius]
    calm = backdrop(at, 0)

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        step, moved = hop(sound, BEATS[every], takes=0.9 * BEATS[every])
        way, before = ways[step % len(ways)], ways[(step - 1) % len(ways)]
        cover = smoothstep(0, 0.2, moved * 1.2 - way)
        old, new = to_and_fro((step - 1) * 0.21), to_and_fro(step * 0.21)
        # Each colour is brightest where it came to rest, which leaves the next some dark to cross.
        shape = before + (way - before) * cover
        strike = pulse(sound)
        level = (0.3 + 0.9 * shape) * (0.78 + 0.22 * strike) + cover * (1 - cover)
        level *= 1 - 0.5 * calm(frame)
        return show(old + (new - old) * cover, level, (old + (new - old) * moved, 0.3 + strike / 2))

    return shade
