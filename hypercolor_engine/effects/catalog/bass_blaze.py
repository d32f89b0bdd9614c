"""Bass Blaze."""

from .. import controls
from ..kit import Frame, Picture, Points, Shader, Waves, bump, effect, frequency, smoothstep
from ..music import Show, heard, levels


@effect(
    "Bass Blaze",
    "audio",
    "music fire flames bass rock warm",
    [
        controls.speed(),
        controls.scale(),
        controls.intensity("How high the flames leap"),
        controls.palette("Ember"),
    ],
    presets={"Pyrotechnics": {"intensity": 0.8}, "Cold Fusion": {"palette": "Ice"}},
)
def bass_blaze(at: Points, scale: float, intensity: float, palette: str) -> Shader:
    """A fire feeds on the bass: it leaps and races with each note, and sinks to embers between."""
    show, cycles = Show(at, palette), frequency(scale)
    tongues = Waves(at, 3.4 * cycles, seed=411, count=5, stretch=3.5, rise=0.5)
    licks = Waves(at, 8 * cycles, seed=421, count=6, stretch=2.2, rise=0.3)
    fuel = 0.45 + 0.55 * bump(at.u / 0.85)
    warmth = at.y * 0.8 - 0.45

    def shade(frame: Frame) -> Picture:
        sound = heard(frame)
        bass, time = levels(sound).bass, frame.time * 0.6 + sound.totals.bass * 2
        heat = warmth + fuel * (bass * (0.45 + 0.7 * intensity))
        heat += tongues(time, 0.45) + licks(time * 1.3, 0.3)
        return show(heat * 0.9, 0.14 + 0.86 * smoothstep(-0.05, 0.6, heat), (0.35, bass))

    return shade
