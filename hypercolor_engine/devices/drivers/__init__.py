"""The drivers, one family to a module. A class that has an `id` is a driver that users can add."""

import pkgutil
from importlib import import_module

from ..driver import Driver


def _collect() -> dict[str, type[Driver]]:
    drivers = {
        member.id: member
        for module in pkgutil.walk_packages(__path__, f"{__name__}.")
        for member in vars(import_module(module.name)).values()
        if isinstance(member, type) and issubclass(member, Driver) and "id" in vars(member)
    }
    return dict(sorted(drivers.items()))


DRIVERS = _collect()
