"""Puts whatever a driver raised into words that hold no key."""

import logging
import traceback
from typing import NamedTuple

from .driver import DeviceError, Driver

_LOGGER = logging.getLogger(__name__)


class Trouble(NamedTuple):
    """What is wrong with a device, and what a person can do about it."""

    problem: str
    advice: str
    remedy: str | None = None


def explain(error: Exception, driver: Driver) -> Trouble:
    """Describe a failure. One that no driver foresaw is taken for a reply that makes no sense."""
    if isinstance(error, DeviceError):
        return Trouble(_redacted(str(error), driver), error.advice or driver.advice, error.remedy)
    if isinstance(error, OSError):
        problem = error.strerror or str(error) or "it did not answer in time"
        return Trouble(_redacted(problem, driver), driver.advice)
    _LOGGER.debug("%s", _redacted("".join(traceback.format_exception(error)), driver))
    problem = f"its answer makes no sense ({type(error).__name__}: {error})"
    return Trouble(_redacted(problem, driver), driver.advice)


def _redacted(text: str, driver: Driver) -> str:
    for secret in filter(None, driver.secrets.values()):
        text = text.replace(secret, "[key]")
    return text
