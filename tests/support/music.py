import math
import random
import wave
from array import array


def write_drums(path, bpm=120, seconds=4):
    """Write a burst of noise on every beat."""
    noise, rate = random.Random(1), 48000
    samples = (
        noise.uniform(-16000, 16000) * math.exp(-(n / rate % (60 / bpm)) * 40)
        for n in range(rate * seconds)
    )
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(array("h", map(int, samples)).tobytes())
    return path
