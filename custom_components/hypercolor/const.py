"""Constants of the Hypercolor integration."""

import logging
from typing import Final

DOMAIN: Final = "hypercolor"
NAME: Final = "Hypercolor"
LOGGER: Final = logging.getLogger(__package__)

# The unique ID of the entry whose engine Home Assistant runs itself.
MANAGED: Final = "managed"

# The option that names the media player whose picture colours the palette Cover Art.
CONF_COVER_PLAYER: Final = "cover_player"

# The engine's limit on one request.
MAX_REQUEST_BYTES: Final = 1024 * 1024
