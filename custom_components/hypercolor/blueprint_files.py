"""Gives the user our blueprints, which HACS does not install."""

import shutil
from pathlib import Path

from homeassistant.core import HomeAssistant

from .const import DOMAIN, LOGGER


async def async_offer_blueprints(hass: HomeAssistant) -> None:
    """Copy them once. From then on they are the user's, to change or to delete."""
    folder = Path(hass.config.path("blueprints", "automation", DOMAIN))
    try:
        await hass.async_add_executor_job(
            shutil.copytree, Path(__file__).parent / "blueprints", folder
        )
    except FileExistsError:
        pass
    except OSError as error:
        LOGGER.warning("Could not copy the blueprints to %s: %s", folder, error)
