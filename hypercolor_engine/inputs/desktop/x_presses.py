"""Key presses and clicks from an X server.

They are XInput 2.0's raw events, which name a key by its place, do not repeat while it is held,
and stop while a lock screen or a password prompt holds the keyboard.
"""

import select
import struct
from collections.abc import Generator

from ...model.desktop import InputChoice
from .obstacles import check_platform, x_display

_WAIT_S = 0.1
_WHEEL = range(4, 8)
_RAW_EVENT = struct.Struct("=6xI")
# Linux's key codes from 1 on. X adds 8 to each.
_KEYS = (
    "esc 1 2 3 4 5 6 7 8 9 0 - = back tab q w e r t y u i o p [ ] enter lctrl a s d f g h j k l "
    "; ' ` lshift bar z x c v b n m , dot / rshift n* lalt space caps f1 f2 f3 f4 f5 f6 f7 f8 f9 "
    "f10 num scroll n7 n8 n9 n- n4 n5 n6 n+ n1 n2 n3 n0 ndot _ _ lshift f11 f12 _ _ _ _ _ _ _ "
    "nenter rctrl n/ print ralt _ home up pgup left right end down pgdn ins del _ _ _ _ _ _ _ "
    "pause _ _ _ _ _ win fn menu"
)
_KEY_NAMES = dict(enumerate(_KEYS.split(), 9))


def check() -> None:
    """Raise DesktopError if there is no display to listen to."""
    check_platform("Xlib", "Input Monitoring")
    with x_display():
        pass


def presses(choice: InputChoice) -> Generator[str | tuple[float, float] | None]:
    """Yield each key's name and each click's place, and None when ready and while there is none."""
    check_platform("Xlib", "Input Monitoring")
    from Xlib.ext import ge, xinput

    with x_display() as display:
        root = display.screen().root
        display.xinput_query_version()
        mask = choice.keyboard << xinput.RawKeyPress | choice.mouse << xinput.RawButtonPress
        root.xinput_select_events([(xinput.AllMasterDevices, mask)])
        display.sync()
        while True:
            yield None
            while display.pending_events():
                if (event := display.next_event()).type != ge.GenericEventCode:
                    continue
                (detail,) = _RAW_EVENT.unpack_from(event.data)
                if event.evtype == xinput.RawKeyPress:
                    yield _KEY_NAMES.get(detail)
                elif detail not in _WHEEL:
                    pointer, size = root.query_pointer(), root.get_geometry()
                    yield pointer.root_x / size.width, pointer.root_y / size.height
            select.select([display], [], [], _WAIT_S)
