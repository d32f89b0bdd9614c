"""LedFx's devices as settings for our drivers. The drivers check them later."""

from typing import Annotated

from msgspec import Meta, Struct

from ..model.devices import Device, Hardware, Tuning
from ..model.errors import Json
from ..model.layout import MAX_DEVICE_LEDS, grid_topology
from ..model.schema import tidy_name
from .bundle import UnreadableError
from .documents import typed

_WHY_NOT = {
    "openrgb": "LedFx knows it only by a number. Add it under Devices.",
    "udp": "It uses WLED's older protocols. Add it as a WLED or with DDP.",
    "ddp": "It has a DDP destination other than 1, the only one that is sent to.",
    "artnet": "It sends extra channels before or after its LEDs.",
}


class _Settings(Struct):
    pixel_count: Annotated[int, Meta(ge=0, le=MAX_DEVICE_LEDS)] = 0
    ip_address: str = ""
    port: int | None = None
    destination_id: int = 1
    universe: int | None = None
    universe_size: int = 510
    channel_offset: int = 0
    packet_priority: int = 100
    packet_size: int = 510
    dmx_start_address: int = 1
    pre_amble: str = ""
    post_amble: str = ""
    white_mode: str = "None"
    rgb_order: str | None = None
    color_order: str | None = None
    com_port: str = ""
    baudrate: int = 500000
    group_name: str | None = None
    username: str | None = None
    clientkey: str | None = None
    auth_token: str | None = None


def device_of(kind: str, settings: Json, rows: int) -> Device:
    """Return the device, or raise UnreadableError with a sentence on why there is none."""
    try:
        given = typed(settings, _Settings)
    except UnreadableError as error:
        raise UnreadableError(f"Its settings are damaged: {error}.") from None
    count = given.pixel_count
    rows = rows if 1 < rows <= count and count % rows == 0 else 1
    driver, config = _connection(
        kind, given, {"led_count": count, "rows": rows if rows > 1 else None}
    )
    # With LedFx's keys, nobody has to press the pairing button again.
    keys = {
        "hue": {"username": given.username, "clientkey": given.clientkey},
        "nanoleaf": {"token": given.auth_token},
    }.get(driver, {})
    order = (given.rgb_order or given.color_order or "RGB").upper()
    return Device(
        driver,
        {key: value for key, value in config.items() if value is not None},
        Hardware(grid_topology(count, rows)),
        tuning=Tuning(channel_order=order if sorted(order) == sorted("RGB") else "RGB"),
        secrets={key: value or "" for key, value in keys.items()} if all(keys.values()) else {},
    )


def _connection(kind: str, given: _Settings, grid: Json) -> tuple[str, Json]:
    host = {"host": given.ip_address.strip().rstrip(".")}
    at = host | {"port": given.port}
    match kind:
        case "wled" | "lifx" | "govee":
            return kind, host
        case "ddp" if given.destination_id == 1:
            return kind, at | grid
        case "dummy":
            return "virtual", grid
        case "e131":
            where = {"multicast": True} if given.ip_address.lower() == "multicast" else host
            layout = _universes(given, given.universe_size, given.channel_offset + 1)
            return kind, where | grid | layout | {"priority": given.packet_priority}
        case "artnet" if not (given.pre_amble or given.post_amble):
            layout = _universes(given, given.packet_size, given.dmx_start_address)
            return kind, at | grid | layout | {"rgbw": given.white_mode != "None" or None}
        case "adalight":
            return kind, {"path": given.com_port, "baudrate": given.baudrate} | grid
        case "hue":
            return kind, host | {"area": given.group_name}
        case "nanoleaf":
            return kind, at
    unknown = f"There is no driver for LedFx's type {tidy_name(kind)!r}."
    raise UnreadableError(_WHY_NOT.get(kind, unknown))


def _universes(given: _Settings, size: int, start: int) -> Json:
    return {"universe": given.universe, "universe_size": size, "start_channel": start}
