"""A sound card's inputs, through PortAudio."""

import queue
import re
import threading
from contextlib import suppress
from typing import Any

import numpy as np

from ....color.spaces import Floats
from ....waiting import Queue
from ..sizes import BATCH_S, BATCH_SIZE, BLOCK_SIZE, SAMPLE_RATE
from .blocks import POLL_S, AudioError, Blocks

# ALSA numbers its cards in the order in which they appear.
_CARD_NUMBER = re.compile(r" \(hw:\d+,\d+\)$")
_NOT_STARTED = "sound cards cannot be listed"

_library = threading.RLock()
_streams: set[Any] = set()


def input_labels() -> dict[str, str]:
    """Return the inputs that are plugged in now. Each name is its own label."""
    return {name: name for name in _inputs()}


def record(name: str) -> Blocks:
    """Listen to the input of that name."""
    sounddevice = _sounddevice()
    batches = Queue[Floats](4)

    def receive(samples: Floats, *_timing: object) -> None:
        with suppress(queue.Full):
            batches.put_nowait(samples.mean(axis=1))

    stream = None
    try:
        with _library:
            if (device := _inputs().get(name)) is None:
                raise AudioError(f"there is no audio input named {name!r}")
            _streams.add(stream := _open(device, receive))
        stream.start()
        while True:
            try:
                yield from _resampled(batches.get(timeout=POLL_S)).reshape(-1, BLOCK_SIZE)
            except queue.Empty:
                yield None
    except sounddevice.PortAudioError as error:
        raise AudioError(f"{name!r} cannot be opened: {error}") from None
    finally:
        if stream is not None:
            with _library:
                stream.close()
                _streams.remove(stream)


def _sounddevice() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise AudioError(f"sound cards need PortAudio, which is missing ({error})") from None
    except Exception as error:  # noqa: BLE001 - Importing starts PortAudio, with its own error.
        raise AudioError(f"{_NOT_STARTED}: {error}") from None
    return sounddevice


def _inputs() -> dict[str, Any]:
    sounddevice = _sounddevice()
    with _library:
        if not _streams:
            _restart(sounddevice)
        devices = [each for each in sounddevice.query_devices() if each["max_input_channels"]]
    inputs: dict[str, Any] = {}
    for device in devices:
        name = _CARD_NUMBER.sub("", device["name"])
        # Nothing but the number tells twin cards apart.
        inputs.setdefault(device["name"] if name in inputs else name, device)
    return inputs


def _restart(sounddevice: Any) -> None:
    """PortAudio looks for devices only as it starts, which fails if its sound server is down."""
    with suppress(sounddevice.PortAudioError):  # The last start failed.
        sounddevice._terminate()
    try:
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise AudioError(f"{_NOT_STARTED}: {error}") from None


def _open(device: Any, receive: object) -> Any:
    sounddevice, rate = _sounddevice(), SAMPLE_RATE
    index, channels = device["index"], min(2, device["max_input_channels"])
    try:
        sounddevice.check_input_settings(index, channels, samplerate=rate)
    except sounddevice.PortAudioError:
        rate = device["default_samplerate"]
    size = round(rate * BATCH_S)
    return sounddevice.InputStream(rate, size, index, channels, latency="low", callback=receive)


def _resampled(batch: Floats) -> Floats:
    if len(batch) == BATCH_SIZE:
        return batch
    places = np.linspace(0, len(batch), BATCH_SIZE, endpoint=False)
    stretched: Floats = np.interp(places, np.arange(len(batch)), batch).astype(np.float32)
    return stretched
