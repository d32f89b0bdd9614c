"""Key presses and clicks on Windows and macOS, where a key is known by what it types."""

from collections.abc import Generator
from contextlib import ExitStack
from queue import Empty
from typing import Any

from ...model.desktop import InputChoice
from ...waiting import Queue
from .monitors import desktop_box
from .obstacles import DesktopError, check_platform

_WAIT_S = 0.1
_UNSHIFTED = str.maketrans('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./")
_NAMES = {
    "\\": "bar", ".": "dot", "backspace": "back", "caps_lock": "caps", "shift": "lshift",
    "shift_r": "rshift", "ctrl": "lctrl", "ctrl_l": "lctrl", "ctrl_r": "rctrl", "alt": "lalt",
    "alt_l": "lalt", "alt_r": "ralt", "alt_gr": "ralt", "cmd": "win", "cmd_r": "fn",
    "insert": "ins", "delete": "del", "page_up": "pgup", "page_down": "pgdn", "num_lock": "num",
    "print_screen": "print", "scroll_lock": "scroll",
}  # fmt: skip

type _Press = str | tuple[float, float] | None


def check() -> None:
    """Raise DesktopError if the system will not hand out presses."""
    check_platform("pynput", "Input Monitoring")


def presses(choice: InputChoice) -> Generator[_Press]:
    """Yield each key's name and each click's place, and None when ready and while there is none."""
    check()
    from pynput import keyboard, mouse

    queue, held = Queue[_Press](), set[str]()
    left, top, right, bottom = desktop_box() if choice.mouse else (0, 0, 1, 1)

    def pressed(key: Any) -> None:
        if (name := _name(key)) not in held:
            held.add(name)
            queue.put(name)

    def clicked(x: float, y: float, _button: object, is_down: bool) -> None:
        if is_down:
            queue.put(((x - left) / (right - left), (y - top) / (bottom - top)))

    listeners = [mouse.Listener(on_click=clicked)] if choice.mouse else []
    if choice.keyboard:
        listeners.append(keyboard.Listener(pressed, lambda key: held.discard(_name(key))))
    with ExitStack() as listening:
        for listener in listeners:
            listening.enter_context(listener)
        while all(listener.is_alive() for listener in listeners):
            try:
                yield queue.get(timeout=_WAIT_S)
            except Empty:
                yield None
    raise DesktopError("unavailable", "the system has ended it", "restart the engine if this lasts")


def _name(key: Any) -> str:
    character = getattr(key, "char", None)
    name: str = character.lower().translate(_UNSHIFTED) if character else getattr(key, "name", "")
    return _NAMES.get(name, name)
