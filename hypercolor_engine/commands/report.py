"""The command that gathers what a bug report needs."""

import platform
from importlib.metadata import version

from .. import __version__
from ..engine import Engine
from ..model.errors import Json
from .devices import device_document
from .diagnose import diagnose
from .status import get_status
from .table import command

_STATUS = ("uptime_seconds", "paused", "fps", "effect", "effect_count", "scene_count")
_DEVICE = ("name", "family", "firmware", "led_count", "state", "problem", "advice", "settings")


@command("Get report", role="read", mcp=None)
async def get_report(engine: Engine) -> Json:
    """Return versions, the checks of diagnose and each device's health, to paste in a bug report.

    It has no token, pairing key, password or hardware ID. A problem may name an address or a file.
    """
    status, diagnosis = await get_status(engine), await diagnose(engine)
    devices = [device_document(engine, device) for device in engine.state.devices.values()]
    return {
        "versions": {
            "Hypercolor": __version__,
            "Python": platform.python_version(),
            "NumPy": version("numpy"),
            "System": f"{platform.system()} {platform.release()} {platform.machine()}",
        },
        **{key: status[key] for key in _STATUS},
        "checks": diagnosis["checks"],
        "audio": engine.state.audio and engine.state.audio.kind,
        "devices": [{key: device[key] for key in _DEVICE} for device in devices],
    }
