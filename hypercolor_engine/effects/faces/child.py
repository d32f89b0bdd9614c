"""The process that fills in and draws faces. Once it has begun, it can open no file or socket.

The HTML library fetches nothing itself, but would read any file that an SVG `<image>` names.
"""

import gc
import pickle
import re
import sys
import time
from functools import lru_cache
from importlib import import_module
from multiprocessing.shared_memory import SharedMemory
from pathlib import Path
from traceback import extract_tb
from typing import NoReturn

import blitz_py
import msgspec
from jinja2 import DictLoader, TemplateSyntaxError

from ..python import wire
from ..python.confine import confine, take_pipes
from ..python.wire import Failed, Printed, Ready
from .language import environment
from .messages import Begin, Print

_MEMORY_MB = 1024
# Each parsed page has a thread with a 64 MB stack, which counts against the limit.
_MOST_SHEETS = 8
_KEPT_BYTES = 8 * 1024 * 1024
_LONGEST_PAGE = 16 * 1024 * 1024
# Jinja imports these on first use, which would be too late.
_LATE_IMPORTS = ("jinja2.debug", "jinja2.constants", "pprint", "encodings.unicode_escape")
_BODY = re.compile(r"<body\b[^>]*>", re.IGNORECASE)
_BODY_ID = "hypercolor-body"


class _Sheet:
    """One face's parsed page. New content for the same body costs a third of a new page."""

    def __init__(self) -> None:
        self._frame: object = None
        self._content, self._pixels = "", b""

    def draw(self, page: str, style: str, size: tuple[int, int], time_s: float | None) -> bytes:
        body = _BODY.search(page)
        # In new content, a picture would be missing from the first frame.
        is_plain = time_s is None and "data:" not in page
        if body and is_plain and not re.search(r"\sid\s*=", body[0], re.IGNORECASE):
            frame = f'{page[: body.start()]}{style}{body[0][:-1]} id="{_BODY_ID}">'
            content = page[body.end() :]
        else:
            frame, content = page + style, ""
        if (frame, size) != self._frame:
            self._frame = None
            # Without a base, a relative address makes the library panic.
            self._page = blitz_py.Template(
                frame + content,
                width=size[0],
                height=size[1],
                background=None,
                base_url="https://face.invalid/",
            )
        elif content != self._content:
            self._page.set_html(_BODY_ID, content)
        elif time_s is None:
            return b""
        self._frame, self._content = (frame, size), content
        before, self._pixels = self._pixels, self._page.render_rgba(time=time_s or 0)[2]
        return b"" if self._pixels == before else self._pixels


class _Printer:
    def __init__(self, begin: Begin) -> None:
        files = {path.name: path.read_text("utf-8") for path in Path(__file__).parent.glob("*.j2")}
        fonts = [Path(path).read_bytes() for path in begin.fonts]
        self._tray = SharedMemory(begin.tray, track=False)
        for name in _LATE_IMPORTS:
            import_module(name)
        time.localtime()
        _open_nothing_more()
        families = dict.fromkeys(["Inter", *blitz_py.register_fonts(fonts)])
        self._fonts = ",".join(f'"{re.sub(r"[^\w -]", "", name)}"' for name in families)
        language = environment(DictLoader(files), self._fonts)
        self._compiled = lru_cache(maxsize=32)(language.from_string)
        self._sheets: dict[int, _Sheet] = {}

    def answer(self, job: Print) -> Printed | Failed:
        sheet = self._sheets.pop(job.sheet, None) or _Sheet()
        try:
            page = self._compiled(job.template).render(job.names)
            if len(page) > _LONGEST_PAGE:
                return Failed("the page has grown past 16 MiB")
            style = (
                f"<style>:root{{{job.variables}}}:where(:root){{font-family:{self._fonts}}}</style>"
            )
            pixels = sheet.draw(page, style, job.size, job.time_s)
            assert self._tray.buf
            self._tray.buf[: len(pixels)] = pixels
        except BaseException as error:  # noqa: BLE001 - A panic is not an Exception.
            return Failed(_describe(error))
        self._sheets[job.sheet] = sheet
        if len(self._sheets) > _MOST_SHEETS:
            del self._sheets[next(iter(self._sheets))]
        return Printed(is_new=bool(pixels))


def _open_nothing_more() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (0, 0))


def _describe(error: BaseException) -> str:
    if isinstance(error, TemplateSyntaxError):
        return f"line {error.lineno}: {error.message}"
    frames = extract_tb(error.__traceback__)
    lines = [f"line {frame.lineno}: " for frame in frames if frame.filename == "<template>"]
    return "".join(lines[-1:]) + (str(error) or type(error).__name__)[:300]


def main() -> NoReturn:
    """Serve the engine whose process ID is the argument."""
    confine(int(sys.argv[1]), _MEMORY_MB)
    questions, answers = take_pipes()
    wire.send(answers, msgspec.msgpack.encode(Ready()))
    printer = _Printer(pickle.loads(wire.receive(questions)))
    gc.freeze()
    # Once glibc has freed so large a block it keeps pictures' memory, which spares paging it in.
    bytes(_KEPT_BYTES)
    wire.send(answers, msgspec.msgpack.encode(Ready()))
    while True:
        answer = printer.answer(pickle.loads(wire.receive(questions)))
        wire.send(answers, msgspec.msgpack.encode(answer))


if __name__ == "__main__":
    main()
