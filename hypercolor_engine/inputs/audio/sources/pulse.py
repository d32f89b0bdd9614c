"""PulseAudio's and PipeWire's inputs and monitors, through libpulse alone.

Its simple API will not do: when a source goes, that lets the server move the recording to
another, which may be a microphone.
"""

import ctypes
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from typing import Any

import numpy as np

from ..sizes import BATCH_BLOCKS, BATCH_S, BLOCK_SIZE, SAMPLE_RATE
from .blocks import BLOCK_BYTES, POLL_S, AudioError, Blocks

_ANSWER_S = 3.0
_MOST_EVENTS = 64
_NO_AUTOSPAWN = 1
_CONTEXT_READY = 4
_STREAM_READY = 2
_FLOAT32 = 5 if sys.byteorder == "little" else 6
_DONT_MOVE, _ADJUST_LATENCY = 0x200, 0x2000
_DEFAULT = 0xFFFFFFFF
# After a stall, older sound than this is dropped and not played late.
_BACKLOG_BYTES = BLOCK_BYTES * 12
_BATCH_BYTES = BLOCK_BYTES * BATCH_BLOCKS
# Each rest ends a little earlier, until one is too early and the next starts a little late.
_CREEP_S, _LATE_S = 0.0001, 0.0005


class _SampleSpec(ctypes.Structure):
    _fields_ = (("format", c_int), ("rate", c_uint32), ("channels", c_uint8))


class _SourceInfo(ctypes.Structure):
    """The start of pa_source_info."""

    _fields_ = (("name", c_char_p), ("index", c_uint32), ("description", c_char_p))


_OnSource = ctypes.CFUNCTYPE(None, c_void_p, POINTER(_SourceInfo), c_int, c_void_p)
# Each function's result, then its arguments.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "pa_strerror": (c_char_p, c_int),
    "pa_mainloop_new": (c_void_p,),
    "pa_mainloop_free": (None, c_void_p),
    "pa_mainloop_get_api": (c_void_p, c_void_p),
    "pa_mainloop_iterate": (c_int, c_void_p, c_int, c_void_p),
    "pa_mainloop_prepare": (c_int, c_void_p, c_int),
    "pa_mainloop_poll": (c_int, c_void_p),
    "pa_mainloop_dispatch": (c_int, c_void_p),
    "pa_context_new": (c_void_p, c_void_p, c_char_p),
    "pa_context_unref": (None, c_void_p),
    "pa_context_connect": (c_int, c_void_p, c_char_p, c_int, c_void_p),
    "pa_context_disconnect": (None, c_void_p),
    "pa_context_errno": (c_int, c_void_p),
    "pa_context_get_state": (c_int, c_void_p),
    "pa_context_get_source_info_list": (c_void_p, c_void_p, _OnSource, c_void_p),
    "pa_operation_get_state": (c_int, c_void_p),
    "pa_operation_unref": (None, c_void_p),
    "pa_stream_new": (c_void_p, c_void_p, c_char_p, c_void_p, c_void_p),
    "pa_stream_unref": (None, c_void_p),
    "pa_stream_connect_record": (c_int, c_void_p, c_char_p, c_void_p, c_int),
    "pa_stream_get_state": (c_int, c_void_p),
    "pa_stream_peek": (c_int, c_void_p, c_void_p, c_void_p),
    "pa_stream_drop": (c_int, c_void_p),
}


@cache
def _libpulse() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL("libpulse.so.0")
    except OSError:
        raise AudioError("PulseAudio needs libpulse, which is missing") from None
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class _Connection:
    def __init__(self, cleanup: ExitStack) -> None:
        self.pa = pa = _libpulse()
        self.cleanup = cleanup
        self._loop = self.own(pa.pa_mainloop_new(), pa.pa_mainloop_free)
        context = pa.pa_context_new(pa.pa_mainloop_get_api(self._loop), b"Hypercolor")
        self.context = self.own(context, pa.pa_context_unref)
        cleanup.callback(pa.pa_context_disconnect, context)
        pa.pa_context_connect(context, None, _NO_AUTOSPAWN, None)
        self.wait(lambda: pa.pa_context_get_state(context) >= _CONTEXT_READY)
        if pa.pa_context_get_state(context) != _CONTEXT_READY:
            raise self.failure("PulseAudio cannot be reached")

    def own(self, pointer: int | None, release: Callable[[int], None]) -> int:
        if not pointer:
            raise AudioError("PulseAudio has gone away")
        self.cleanup.callback(release, pointer)
        return pointer

    def take_ready(self) -> bool:
        """Handle all that the server has sent already, and tell whether there was any."""
        events = 0
        while events < _MOST_EVENTS and self.pa.pa_mainloop_iterate(self._loop, 0, None) > 0:
            events += 1
        return events > 0

    def turn(self) -> int:
        """Handle what the server sends within a moment, and return how many events that was."""
        self.pa.pa_mainloop_prepare(self._loop, round(POLL_S * 1e6))
        self.pa.pa_mainloop_poll(self._loop)
        return int(self.pa.pa_mainloop_dispatch(self._loop))

    def wait(self, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _ANSWER_S
        while not is_done():
            if time.monotonic() > deadline:
                raise AudioError("PulseAudio does not answer")
            self.turn()

    def failure(self, what: str) -> AudioError:
        reason = self.pa.pa_strerror(self.pa.pa_context_errno(self.context))
        return AudioError(f"{what}: {reason.decode(errors='replace')}")


@contextmanager
def _connected() -> Iterator[_Connection]:
    with ExitStack() as cleanup:
        yield _Connection(cleanup)


def source_labels() -> dict[str, str]:
    """Return each source's description by its name."""
    labels = {}

    def note(_context: int, source: Any, _is_last: int, _data: int) -> None:
        if source:
            name, label = source.contents.name, source.contents.description
            labels[name.decode(errors="replace")] = (label or name).decode(errors="replace")

    callback = _OnSource(note)
    with _connected() as server:
        pa = server.pa
        asked = pa.pa_context_get_source_info_list(server.context, callback, None)
        server.own(asked, pa.pa_operation_unref)
        server.wait(lambda: bool(pa.pa_operation_get_state(asked)))
    return labels


def record(name: str) -> Blocks:
    """Listen to the source of that name, and to no other."""
    with _connected() as server:
        pa, spec = server.pa, _SampleSpec(_FLOAT32, SAMPLE_RATE, 1)
        stream = pa.pa_stream_new(server.context, b"Lights", byref(spec), None)
        server.own(stream, pa.pa_stream_unref)
        buffering = (c_uint32 * 5)(_BACKLOG_BYTES, _DEFAULT, _DEFAULT, _DEFAULT, BLOCK_BYTES)
        pa.pa_stream_connect_record(stream, name.encode(), buffering, _DONT_MOVE | _ADJUST_LATENCY)
        server.wait(lambda: pa.pa_stream_get_state(stream) >= _STREAM_READY)

        data, size, pending = c_void_p(), c_size_t(), b""
        peeked = (stream, byref(data), byref(size))
        due = 0.0
        while pa.pa_stream_peek(*peeked) == 0:
            if size.value:
                pending += ctypes.string_at(data, size.value) if data else bytes(size.value)
                pa.pa_stream_drop(stream)
            elif len(pending) < _BACKLOG_BYTES and server.take_ready():
                continue
            elif len(pending) < _BATCH_BYTES:
                if not server.turn():
                    yield None
                due = time.monotonic() + _LATE_S
            else:
                whole = len(pending) // BLOCK_BYTES
                samples = np.frombuffer(pending, np.float32, whole * BLOCK_SIZE)
                pending = pending[whole * BLOCK_BYTES :]
                yield from samples.reshape(whole, BLOCK_SIZE)
                # The server sends small pieces, and waking for each would cost more than the rest.
                if whole == BATCH_BLOCKS:
                    due += BATCH_S - _CREEP_S
                    time.sleep(max(due - time.monotonic(), 0))
        raise AudioError(f"PulseAudio's source {name} is not there")
