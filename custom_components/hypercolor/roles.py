"""Which of the engine's roles a Home Assistant user has."""

from enum import StrEnum

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import UnknownUser


class Role(StrEnum):
    """What a caller may do. The engine enforces it."""

    READ = "read"
    CONTROL = "control"
    ADMIN = "admin"


def role_of_user(user: User) -> Role:
    """Return a user's role. Commands can set or show any entity, so control needs them all."""
    if user.is_admin:
        return Role.ADMIN
    has_all = all(map(user.permissions.access_all_entities, (POLICY_READ, POLICY_CONTROL)))
    return Role.CONTROL if has_all else Role.READ


async def async_role_of_context(hass: HomeAssistant, context: Context) -> Role:
    """Return the role behind a call. Automations have no user, and are admin."""
    if context.user_id is None:
        return Role.ADMIN
    if (user := await hass.auth.async_get_user(context.user_id)) is None:
        raise UnknownUser(context=context)
    return role_of_user(user)
