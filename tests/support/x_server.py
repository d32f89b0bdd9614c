"""A real X server without a monitor, with a way to draw on it, and xdotool to type at it."""

import os
import subprocess
from contextlib import closing
from itertools import count

from Xlib import display
from Xlib.ext import res
from Xlib.protocol import rq

_started = count()


class _SetMonitor(rq.Request):
    """RandR's request, which the library cannot pack."""

    _request = rq.Struct(
        *(rq.Card8("opcode"), rq.Opcode(43), rq.RequestLength(), rq.Window("window")),
        *(rq.Card32("name"), rq.Bool("primary"), rq.Pad(3), rq.Int16("left"), rq.Pad(2)),
        *(rq.Card16("width"), rq.Card16("height"), rq.Pad(8)),
    )


class XServer:
    """It listens only on an abstract socket, which is private to the tests' network namespace."""

    def __init__(self, size=(960, 540), flags=()):
        self.size, self.flags = size, flags
        self.name = f":{1000 + os.getpid() % 500 * 100 + next(_started)}"
        self.env = {"PATH": os.environ["PATH"], "DISPLAY": self.name}
        self.process = None

    def start(self):
        screen = "{}x{}x24".format(*self.size)
        command = ["Xvfb", self.name, "-screen", "0", screen, "-displayfd", "1", "-noreset"]
        self.process = subprocess.Popen(
            [*command, "-nolisten", "tcp", "-nolisten", "unix", *self.flags],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdout.readline(), "Xvfb did not start"
        return self

    def kill(self):
        with self.process:
            self.process.kill()

    def connect(self):
        return closing(display.Display(self.name))

    def client_pids(self):
        with self.connect() as connection:
            reply = connection.res_query_client_ids([{"client": 0, "mask": res.LocalClientPIDMask}])
            return {pid for each in reply.ids for pid in each.value}

    def draw(self, background, *boxes):
        """Show a new picture at once. A box is a colour, and its sides as shares of the screen."""
        with self.connect() as connection:
            root = connection.screen().root
            picture = root.create_pixmap(*self.size, 24)
            for color, *sides in [(background, 0, 0, 1, 1), *boxes]:
                left, top, right, bottom = (
                    round(side * size) for side, size in zip(sides, self.size * 2, strict=True)
                )
                pen = picture.create_gc(foreground=int.from_bytes(bytes(color)))
                picture.fill_rectangle(pen, left, top, right - left, bottom - top)
            root.copy_area(pen, picture, 0, 0, *self.size, 0, 0)
            connection.sync()

    def add_half_monitor(self, name, left, *, primary=False):
        with self.connect() as connection:
            _SetMonitor(
                display=connection.display,
                opcode=connection.display.get_extension_major("RANDR"),
                window=connection.screen().root,
                name=connection.intern_atom(name),
                primary=primary,
                left=left,
                width=self.size[0] // 2,
                height=self.size[1],
            )
            connection.sync()

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_error):
        self.kill()
