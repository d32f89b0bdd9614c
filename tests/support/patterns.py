"""Gives each LED of a device a colour of its own, through the engine's DDP receiver."""

import socket
import struct


def distinct_colors(count):
    """No two are alike, in the first 59,392 LEDs, and no channel repeats its neighbour's."""
    return [(24 + n * 7 % 232, (n // 232 + n * 13) % 256, 255 - n * 29 % 200) for n in range(count)]


def send_ddp(port, colors):
    data = bytes(channel for color in colors for channel in color)
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        for start in range(0, len(data), 1440):
            part = data[start : start + 1440]
            flags = 0x41 if start + 1440 >= len(data) else 0x40
            header = struct.pack(">BBBBIH", flags, 0, 0x0B, 1, start, len(part))
            udp.sendto(header + part, ("127.0.0.1", port))


def paint_each_led(engine, device_id, *, device_applies_gamma=False):
    """Return the RGB that the device's driver is now given, LED by LED, until the look changes.

    The device's gamma must be 1, or else 2.2. An RGBW device gets the common part as white.
    """
    first = 0
    for device in engine.call("get_devices")["devices"]:
        if device["id"] == device_id:
            break
        first += device["led_count"]
    colors = distinct_colors(device["led_count"])
    receiver = engine.call("set_ddp_receiver", enabled=True, host="127.0.0.1", port=0, timeout_s=0)
    controls = {"mapping": "LED by LED", "linear": not device_applies_gamma}
    engine.call("set_light", device=device_id, effect="ddp_input", controls=controls)
    send_ddp(receiver["port"], [(0, 0, 0)] * first + colors)
    return colors
