"""The engine's API: one table of commands, of which every interface is a view."""

from . import (  # noqa: F401 - Importing a subject adds its commands to the table.
    alerts,
    assets,
    audio,
    bulbs,
    catalog,
    changes,
    cover_art,
    demo,
    desktop,
    device_setup,
    devices,
    diagnose,
    discovery,
    faces,
    floor_plan,
    formulas,
    inputs,
    layers,
    layouts,
    library,
    light_steps,
    lights,
    looks,
    placements,
    playlists,
    preview,
    receiver,
    scene_settings,
    scenes,
    status,
    uploads,
    zones,
)
from .table import COMMANDS, ROLES, Command, Role, execute

__all__ = ["COMMANDS", "ROLES", "Command", "Role", "execute"]
