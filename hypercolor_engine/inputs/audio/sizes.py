"""The sizes and rates at which sound is analysed."""

import math

import numpy as np

from ...model.sound import HISTORY_ROWS_PER_S

SAMPLE_RATE = 48000
BLOCK_SIZE = SAMPLE_RATE // HISTORY_ROWS_PER_S
BLOCK_S = BLOCK_SIZE / SAMPLE_RATE
# Waking costs more than analysing a block, so sources hand over this many at once.
BATCH_BLOCKS = 2
BATCH_SIZE, BATCH_S = BLOCK_SIZE * BATCH_BLOCKS, BLOCK_S * BATCH_BLOCKS
FFT_SIZE = 2048
TOP_HZ = 16000
# The points of the transform that are used.
HZ = np.arange(0, TOP_HZ + 100, SAMPLE_RATE / FFT_SIZE)
RELEASE_S = 0.2
LEVEL_RELEASE = math.exp(-BLOCK_S / RELEASE_S)
