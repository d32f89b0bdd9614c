"""Asks a running engine about one device."""

import msgspec

from hypercolor_engine.model.layout import ASPECT, Placement, led_positions
from tests.support.controllers import device_of
from tests.support.waiting import wait_until


def adopt(engine, driver, **more):
    """Add the only device that this driver discovers."""
    (found,) = engine.call("discover_devices", driver=driver)["found"]
    return engine.call("add_device", driver=driver, config=found["config"], **more)["device"]


def only_device(engine):
    (device,) = engine.call("get_devices")["devices"]
    return device


def problem_of(engine, device_id):
    return wait_until(lambda: device_of(engine, device_id)["problem"], timeout=15)


def places(engine, device_id):
    """Return where its LEDs lie on the canvas, in true proportions."""

    def zones():
        return [each for each in engine.call("get_layout")["zones"] if each["id"] == device_id]

    (zone,) = wait_until(zones)
    placement = msgspec.convert({key: zone[key] for key in Placement.__struct_fields__}, Placement)
    return led_positions(placement) * (ASPECT, 1)
