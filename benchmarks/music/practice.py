"""More music to fit the weights to. None of it comes from a piece of the held-out half."""

import struct
from collections.abc import Iterator
from functools import partial
from operator import add
from pathlib import Path

import numpy as np
from mido import KeySignatureError

from .clips import CLIP_S, FONTS, MUSIC, Clip, arrangements, in_range, kept, play, rendered
from .grooves import grooves
from .scores import Score


def practice() -> list[Clip]:
    """Return all the practice clips."""
    return [
        *kept("practice", lambda folder: rendered(folder, _freedoom(folder))),
        *kept("variations", _variations),
        *kept("grooves", grooves),
    ]


def _freedoom(folder: Path) -> Iterator[Path]:
    """Unpack the MIDI files from the game's archives, which end in a table of their entries."""
    pieces: dict[bytes, Path] = {}
    for archive in map(Path.read_bytes, sorted(MUSIC.rglob("freedoom?.wad"))):
        count, table = struct.unpack_from("<ii", archive, 4)
        for start, size in struct.iter_unpack("<ii8x", archive[table : table + 16 * count]):
            if size and archive.startswith(b"MThd", start):
                pieces[archive[start : start + size]] = folder / f"{len(pieces)} {start}.mid"
    for piece, path in pieces.items():
        path.write_bytes(piece)
        yield path


def _variations(folder: Path) -> Iterator[Clip]:
    """Yield other stretches of the pieces that are fitted, some of them arranged anew."""
    random, excerpt = np.random.default_rng(1), folder / "excerpt.mid"
    takes = [(file, 3) for file in arrangements(0)] + [(file, 1) for file in _freedoom(folder)]
    for file, count in takes:
        try:
            score = Score(file)
        except KeySignatureError:
            continue
        for take in range(count):
            start_s = random.uniform(0.3 * take, 1) * (score.length_s - 1.2 * CLIP_S)
            style, beats = score.style(start_s, start_s + CLIP_S), score.beats - start_s
            if start_s < 0 or not (style and score.is_in_quarters and in_range(beats)):
                continue
            if take:
                score.rearrange(random, has_drums=take == 1 or random.random() < 0.5)
            score.save(excerpt, partial(add, -start_s), CLIP_S)
            play(excerpt, path := folder / f"{file.stem}~{take}.raw", FONTS[take != 1])
            yield Clip(path, style, beats.tolist())
