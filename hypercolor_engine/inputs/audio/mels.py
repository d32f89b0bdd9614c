"""Follows the mel bands from block to block. They are so few that a loop beats numpy."""

import math
from collections.abc import Sequence

from ...model.sound import MEL_BANDS
from .sizes import BLOCK_S, LEVEL_RELEASE

_PEAK_RELEASE = math.exp(-BLOCK_S / 4)
_LEAST_PEAK = 0.06
# Rises are measured in ratios, down to this share of the recent peak.
_FAINTEST_RISE = 0.02


class Mels:
    """`groups` says, for each mel band, whether it is bass (0), middle (1) or treble (2)."""

    def __init__(self, groups: Sequence[int]) -> None:
        self._groups = groups
        self._sizes = [groups.count(group) for group in range(3)]
        self._peaks, self._shown = [0.0] * MEL_BANDS, [0.0] * MEL_BANDS
        self._last = self._earlier = [0.0] * MEL_BANDS

    def show(self, mel: list[float] | None, ceiling: float) -> list[float]:
        """Measure each band against its own peak, which follows the whole's gain at once."""
        peaks, shown = self._peaks, [level * LEVEL_RELEASE for level in self._shown]
        for band, level in enumerate(mel or ()):
            share, peak = level / ceiling, peaks[band] * _PEAK_RELEASE
            peaks[band] = peak = max(peak, share)
            if (even := share / max(_LEAST_PEAK, peak)) > shown[band]:
                shown[band] = even
        self._shown = shown
        return shown

    def rises(self, mel: list[float], ceiling: float) -> list[float]:
        """Return how far each group's bands rose above their last two blocks, as a logarithm."""
        floor, ratios = ceiling * _FAINTEST_RISE, [1.0, 1.0, 1.0]
        for group, level, last, earlier in zip(
            self._groups, mel, self._last, self._earlier, strict=True
        ):
            if level > last and level > earlier:
                ratios[group] *= (level + floor) / (max(earlier, last) + floor)
        self._earlier, self._last = self._last, mel
        return [math.log(ratio) / size for ratio, size in zip(ratios, self._sizes, strict=True)]
