"""A board at the far end of a pseudo-terminal, with parsers written from the firmware's side."""

import os
import select
import termios
import threading
import time
import tty

from .waiting import wait_until


def _counted(take):
    high, low, check = take(3)
    assert check == high ^ low ^ 0x55
    return take((high * 256 + low + 1) * 3)


def read_adalight(take):
    assert take(3) == b"Ada"
    return _counted(take)


def read_awa(take):
    assert take(3) == b"Awa"
    data = _counted(take)
    assert len(data) <= 4096 * 3
    first = second = third = 0
    for position, value in enumerate(data):
        first = (first + value) % 255
        second = (second + first) % 255
        third = (third + (value ^ position % 256)) % 255
    assert tuple(take(3)) == (first, second, {0x41: 0xAA}.get(third, third))
    return data


def read_tpm2(take):
    assert take(2) == b"\xc9\xda"
    data = take(int.from_bytes(take(2)))
    assert take(1) == b"\x36"
    return data


PARSERS = {"adalight": read_adalight, "awa": read_awa, "tpm2": read_tpm2}


class FakeBoard:
    """Any byte that is not part of a frame fails the test. A link stands for the device's name."""

    def __init__(self, driver, link=None, greets=True):
        self._parse, self._link, self._greets = PARSERS.get(driver, driver), link, greets
        self._board, self._port = os.openpty()
        tty.setraw(self._port)
        os.set_blocking(self._board, False)
        self.path = os.ttyname(self._port)
        self.frames, self.times, self._faults = [], [], []
        self.hung, self._open = False, True
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self):
        if self._link:
            self._link.symlink_to(self.path)
        self._thread.start()
        return self

    def __exit__(self, *_error):
        self._open = False
        self._thread.join()
        if self._link:
            self._link.unlink()
        os.close(self._board)
        os.close(self._port)
        assert not self._faults

    @property
    def speed(self):
        return termios.tcgetattr(self._port)[5]

    @property
    def pixels(self):
        return list(zip(*[iter(self.frames[-1])] * 3, strict=True)) if self.frames else []

    def wait_for(self, pixels, timeout=10):
        wait_until(lambda: self.pixels == pixels, timeout, lambda: self.pixels[:4])

    def say(self, text):
        """Return how many bytes there was room for."""
        try:
            return os.write(self._board, text)
        except BlockingIOError:
            return 0

    def _take(self, size):
        data = b""
        while len(data) < size:
            if not self._open:
                raise EOFError
            if self.hung:
                time.sleep(0.02)
            elif select.select([self._board], [], [], 0.02)[0]:
                data += os.read(self._board, size - len(data))
            elif self._greets and not self.frames:
                self.say(b"Ada\n")
        return data

    def _run(self):
        try:
            while True:
                frame = self._parse(self._take)
                self.times.append(time.monotonic())
                self.frames.append(frame)
        except EOFError:
            pass
        except AssertionError as fault:
            self._faults.append(fault)
