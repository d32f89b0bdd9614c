"""Keeps the engine's pictures from users who may not read what is in them."""

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ

from .entity_facts import entity_id_of
from .hub import Hub

PICTURE_COMMANDS = ("get_preview", "get_display_picture", "wait_for_led_colors")
NOT_TO_WATCH = "The lights are showing a camera or an entity that this user may not read"


def may_watch(user: User, hub: Hub) -> bool:
    """Tell whether a user may read each camera that is showing, and each entity on a face."""
    if user.permissions.access_all_entities(POLICY_READ):
        return True
    shown = (entity_id_of(name) for name in (*hub.output["cameras"], *hub.output["entities"]))
    return all(
        not each.endswith(".*") and user.permissions.check_entity(each, POLICY_READ)
        for each in shown
    )
