"""What the audio analysis tells effects and callers."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from msgspec import Struct, field

from ..color.spaces import Floats

SPECTRUM_BINS = 200
MEL_BANDS = 24
PITCH_CLASSES = 12
WAVEFORM_POINTS = 128
HISTORY_ROWS = 240
HISTORY_ROWS_PER_S = 60
ONSETS_KEPT = 8
LONG_AGO_S = 1000.0
PULSE_S = 0.15
BEAT_HOLD_S = 0.1
# The rows of the onset arrays.
BASS, MID, TREBLE = range(3)


class Levels(NamedTuple):
    """One number for the whole sound, and one for each band."""

    overall: float = 0.0
    bass: float = 0.0
    mid: float = 0.0
    treble: float = 0.0


def _filled(*shape: int, value: float = 0.0) -> Callable[[], Floats]:
    return lambda: np.full(shape, value, np.float32)


class Detail:
    """The measures that few effects use. A subclass may work each out when it is first read."""

    def __init__(self, spectrum: Floats, chroma: Floats, waveform: Floats) -> None:
        # Levels from 35 Hz to 16 kHz, with as many bins for each octave.
        self.spectrum = spectrum
        # How strong each note is, in any octave, from C to B. The strongest is near 1.
        self.chroma = chroma
        # About 20 ms of the wave, from -1 to 1. It starts on a rise, so a held note stands still.
        self.waveform = waveform

    def __reduce__(self) -> tuple[type["Detail"], tuple[Floats, ...]]:
        return Detail, (self.spectrum, self.chroma, self.waveform)


_NO_DETAIL = Detail(*(_filled(size)() for size in (SPECTRUM_BINS, PITCH_CLASSES, WAVEFORM_POINTS)))


class Sound(Struct, frozen=True):
    """One moment of sound, with as much of its past as effects need. The defaults are silence.

    Levels are 0 to 1 at any volume; they jump up at once and sink in about 0.2 s. Times are real
    seconds, whatever an effect's speed. Counts and totals start again when a source is reopened.
    The arrays are shared, so never write to them.
    """

    overall: float = 0.0
    bass: float = 0.0  # Below 250 Hz.
    mid: float = 0.0
    treble: float = 0.0  # Above 4 kHz.
    # Rises quickly when sound starts and sinks slowly in silence, to ease into a calm look.
    presence: float = 0.0
    # The largest sample, before the automatic gain.
    peak: float = 0.0
    # Each level summed over time. Used in place of time, it lets the music push a motion along:
    # about 0.5 a second, and still in silence. It grows without end, so wrap it before float32.
    totals: Levels = Levels()

    detail: Detail = _NO_DETAIL
    # Broad levels from bass to treble, evened out so that every band moves.
    mel: Floats = field(default_factory=_filled(MEL_BANDS))
    # The last 4 s of `mel`, and of the levels in the order of `Levels`. Row 0 is now.
    mel_history: Floats = field(default_factory=_filled(HISTORY_ROWS, MEL_BANDS))
    level_history: Floats = field(default_factory=_filled(HISTORY_ROWS, len(Levels._fields)))

    # None unless the sound has a steady beat.
    bpm: float | None = None
    beat_confidence: float = 0.0
    # With a tempo, beats are predicted. Without one, strong onsets stand in for them.
    # `beat` is true for 0.1 s from each, and the pulse jumps to 1 and dies away.
    beat: bool = False
    beat_pulse: float = 0.0
    beat_count: int = 0
    # Counts in beats, and never jumps or runs back. With a tempo it is a whole number on each
    # beat. Without one it coasts, and in silence it slows to a stop. Bars are not known.
    beat_position: float = 0.0

    # An onset is a sudden rise, such as a drum or a new note. This pulse follows those of any band.
    onset_pulse: float = 0.0
    # The latest onsets, newest first, in rows BASS, MID and TREBLE. Strengths are 0 to 1, and a
    # place not yet used has strength 0 and age LONG_AGO_S.
    onset_ages: Floats = field(default_factory=_filled(3, ONSETS_KEPT, value=LONG_AGO_S))
    onset_strengths: Floats = field(default_factory=_filled(3, ONSETS_KEPT))
    # Onset `n` of a row keeps the number `onset_counts[row] - n`, to pick its colour or place by.
    onset_counts: tuple[int, ...] = (0, 0, 0)

    @property
    def spectrum(self) -> Floats:
        return self.detail.spectrum

    @property
    def chroma(self) -> Floats:
        return self.detail.chroma

    @property
    def waveform(self) -> Floats:
        return self.detail.waveform

    @property
    def beat_phase(self) -> float:
        """Return how far it is from the last beat to the next, from 0 to 1."""
        return self.beat_position % 1


SILENCE = Sound()
