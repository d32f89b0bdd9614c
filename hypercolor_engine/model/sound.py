"""What the audio analysis tells effects and callers."""

from dataclasses import dataclass, field

import numpy as np

from ..color.spaces import Floats

SPECTRUM_BINS = 200


@dataclass(frozen=True, slots=True)
class Sound:
    """One moment of sound. Levels are 0 to 1, and the defaults are silence."""

    overall: float = 0.0
    bass: float = 0.0
    mid: float = 0.0
    treble: float = 0.0
    spectrum: Floats = field(default_factory=lambda: np.zeros(SPECTRUM_BINS, np.float32))
    beat: bool = False
    beat_confidence: float = 0.0
    bpm: float | None = None
    # Rises quickly when sound starts and sinks slowly in silence, to ease into a calm look.
    presence: float = 0.0
    peak: float = 0.0
    beat_count: int = 0
    # Each jumps to 1, on a beat or on any sudden rise, and dies away.
    beat_pulse: float = 0.0
    onset_pulse: float = 0.0


SILENCE = Sound()
