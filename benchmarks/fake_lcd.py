"""Runs the engine with a Corsair LCD whose reports go to a file, one system call for each.

Usage: fake_lcd.py FILE serve ...
"""

import os
import runpy
import sys
from types import SimpleNamespace

USB_ID = "1b1c:0c39"


def _attach(path: str) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    vendor, product = (int(part, 16) for part in USB_ID.split(":"))
    entry = {"path": os.fsencode(path), "vendor_id": vendor, "product_id": product}
    entry |= {"serial_number": "", "product_string": "", "interface_number": 0}
    handle = SimpleNamespace(
        open_path=lambda _path: None,
        write=lambda report: os.write(file, report),
        send_feature_report=len,
        close=lambda: None,
    )
    bus = [entry | {"usage_page": 0, "usage": 0}]
    sys.modules["hidraw"] = SimpleNamespace(enumerate=lambda: bus, device=lambda: handle)  # type: ignore[assignment]


if __name__ == "__main__":
    _attach(sys.argv.pop(1))
    runpy.run_module("hypercolor_engine", run_name="__main__")
