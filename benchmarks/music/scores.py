"""Reads MIDI files: where their beats fall, what sort of music they hold, and excerpts to play."""

from collections.abc import Callable
from pathlib import Path

import mido
import numpy as np
from numpy.typing import NDArray

type Times = NDArray[np.float64]

_DRUM_CHANNEL = 9
_TICKS_PER_S = 960


class Score:
    """One file. A beat is a quarter note of its tempo map."""

    def __init__(self, path: Path) -> None:
        file = mido.MidiFile(path, clip=True)
        self.events: list[tuple[float, mido.Message]] = []
        self.is_in_quarters = True
        time_s, beat, period_s = 0.0, 0.0, 0.5
        moments, notes = [(time_s, beat)], []
        for message in mido.merge_tracks(file.tracks, skip_checks=True):
            time_s += message.time / file.ticks_per_beat * period_s
            beat += message.time / file.ticks_per_beat
            moments.append((time_s, beat))
            if message.type == "set_tempo":
                period_s = message.tempo / 1e6
            elif message.type == "time_signature":
                self.is_in_quarters &= message.denominator == 4
            elif not message.is_meta:
                self.events.append((time_s, message))
                if message.type == "note_on" and message.velocity:
                    notes.append((time_s, beat % 1, message.channel == _DRUM_CHANNEL))
        self.length_s = time_s
        moments.append((time_s + 600 * period_s, beat + 600))
        times, beats = np.transpose(moments)
        self.beats: Times = np.interp(np.arange(beats[-1]), beats, times)
        self._notes = np.array(notes)

    def style(self, start_s: float, end_s: float) -> str | None:
        """Name the style of a stretch, or return None if its notes ignore the tempo map."""
        times = self._notes[:, 0]
        _, phases, drums = self._notes[(start_s <= times) & (times < end_s)].T
        if len(phases) < 30:
            return None

        def share_at(phase: float) -> float:
            return float(np.mean(np.abs((phases - phase + 0.5) % 1 - 0.5) < 0.06))

        if share_at(0) < 0.25:
            return None
        if drums.mean() < 0.1:
            return "few or no drums"
        if share_at(2 / 3) > share_at(1 / 2):
            return "swing"
        return "syncopated" if share_at(0) < 0.45 else "straight"

    def rearrange(self, random: np.random.Generator, *, has_drums: bool) -> None:
        """Give each part another instrument of its family, and perhaps drop the drums."""
        for _, message in self.events:
            if message.type == "program_change" and message.channel != _DRUM_CHANNEL:
                message.program = message.program // 8 * 8 + int(random.integers(8))
        if not has_drums:
            self.events = [e for e in self.events if getattr(e[1], "channel", 0) != _DRUM_CHANNEL]

    def save(self, path: Path, retime: Callable[[float], float], seconds: float) -> None:
        """Write the events that `retime` moves to between 0 and `seconds`, and earlier settings."""
        track, last = mido.MidiTrack(), 0
        for time_s, message in self.events:
            moved_s = retime(time_s)
            if moved_s < seconds and (moved_s >= 0 or not message.type.startswith("note")):
                tick = round(max(moved_s, 0) * _TICKS_PER_S)
                track.append(message.copy(time=tick - last, skip_checks=True))
                last = tick
        # FluidSynth plays on for as long as any note sounds.
        for channel in range(16):
            rest = 0 if channel else round(seconds * _TICKS_PER_S) - last
            track.append(mido.Message("control_change", channel=channel, control=120, time=rest))
        mido.MidiFile(ticks_per_beat=_TICKS_PER_S // 2, tracks=[track]).save(path)
