"""The command that asks released devices who has them."""

import asyncio

from ..devices.failures import explain
from ..devices.link import Link
from ..engine import Engine
from ..model.errors import Json
from ..model.selectors import reference
from .table import command


@command("List holders", role="read", mcp=None)
async def list_holders(engine: Engine) -> Json:
    """Ask each released device what it shows, such as Hyperion's stream. This changes none of them.

    `holder` is null if the device cannot tell, and `problem` says why one did not answer.
    """
    released = (link for link in engine.fleet.links.values() if link.device.released)
    return {"devices": await asyncio.gather(*map(_ask, released))}


async def _ask(link: Link) -> Json:
    entry = reference(link.device) | {"holder": None, "problem": None}
    try:
        return entry | {"holder": await link.driver.find_holder()}
    except Exception as error:  # noqa: BLE001 - Garbage from a device marks that device alone.
        return entry | {"problem": explain(error, link.driver).problem}
