"""Dance, pop, Latin and jazz, which the games' music lacks, from the grooves that come with MMA."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from .clips import CLIP_S, FONTS, MUSIC, Clip, play
from .scores import Score

GROOVE = "groove"
_MMA = MUSIC / "mma/usr"
_LIBRARIES = ("casio", "kara", "stdlib", "zoom")
# The tempos that each style is played at. The first match to a file's name counts.
_TEMPOS = {
    "68|128|54|metronome|none|count$|intro|ending|mide|arpeggio|hymn": None,
    "dnb|punk|thr$|fast|bebop|quickstep|jive|twist|vienese|charleston|salsa|mambo": (150, 190),
    "ballad|bald|slow|lullaby|serenade|mellow|trip|reggae|bolero": (70, 100),
    "hip|rnb|r.b$|^rb|16|soul|funk|ambient": (80, 118),
    "house|dance|disco|boneym|chacha": (112, 132),
    "techno|trance|rave": (125, 148),
    "swing|jazz|band|ska|dixie|bogg|boog|metal|mtl|50s|60s|foxtrot": (115, 185),
    "": (92, 150),
}
_CHORDS = ("C", "Dm", "Em", "F", "G7", "Am", "Bb", "Fmaj7", "Am7")


def grooves(folder: Path) -> Iterator[Clip]:
    """Yield a groove or two of each style, over chords drawn at random."""
    random = np.random.default_rng(2)
    for library in _LIBRARIES:
        for file in sorted((_MMA / "share/mma/lib" / library).glob("*.mma")):
            tempos = next(t for names, t in _TEMPOS.items() if re.search(names, file.stem.lower()))
            found = re.findall(r"(?im)^DefGroove\s+(\S+)", file.read_text("latin-1"))
            names = [name for name in found if not re.search("(?i)intro|end|fill", name)]
            if not tempos:
                continue
            for take, name in enumerate(random.permutation(names)[: 1 + (library == "zoom")]):
                chords = random.choice(_CHORDS, 32).repeat(random.integers(1, 3))[:32]
                lines = [
                    f"Tempo {random.integers(*tempos)}",
                    f"Use {library}/{file.stem}",
                    f"Groove {name}",
                    f"Transpose {random.integers(-5, 6)}",
                ]
                path = folder / f"{library} {file.stem}~{take}.raw"
                if score := _composed(folder, ["RndSeed 1", *lines, *chords]):
                    score.save(excerpt := folder / "excerpt.mid", float, CLIP_S)
                    play(excerpt, path, FONTS[random.integers(2)])
                    yield Clip(path, GROOVE, score.beats.tolist())


def _composed(folder: Path, lines: list[str]) -> Score | None:
    """Return MMA's arrangement, or None for a groove that it refuses or that is not in quarters."""
    (song := folder / "song.mma").write_text("\n".join(lines) + "\n")
    command = [sys.executable, str(_MMA / "bin/mma"), str(song)]
    environment = {"PYTHONPATH": str(_MMA / "share/mma")}
    if subprocess.run(command, env=environment, capture_output=True, check=False).returncode:
        return None
    score = Score(song.with_suffix(".mid"))
    return score if score.is_in_quarters and score.length_s > CLIP_S else None
