"""The repair issues that the integration raises."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from . import environment
from .const import DOMAIN, LOGGER

_CAUSE_LENGTH = 1500


class Issue(StrEnum):
    """An issue's ID, and the key of its translation."""

    INSTALL_FAILED = "install_failed"
    SOURCE_CHECKOUT = "source_checkout"
    CRASH_LOOP = "crash_loop"


def code_block(cause: object) -> str:
    """Return the end of a program's output as Markdown that shows it as plain text."""
    return "\n".join(f"    {line}" for line in str(cause)[-_CAUSE_LENGTH:].splitlines())


@callback
def async_raise_issue(hass: HomeAssistant, issue: Issue, cause: object) -> None:
    """Raise an issue, or update its cause."""
    shown = code_block(cause)
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue,
        data={"cause": shown},
        is_fixable=issue is not Issue.SOURCE_CHECKOUT,
        severity=ir.IssueSeverity.ERROR,
        translation_key=issue,
        translation_placeholders={"cause": shown},
    )


@callback
def async_clear_issues(hass: HomeAssistant, *issues: Issue) -> None:
    """Withdraw these issues, if they are raised."""
    for issue in issues:
        ir.async_delete_issue(hass, DOMAIN, issue)


async def async_install(hass: HomeAssistant, on_build: Callable[[], None] | None = None) -> Path:
    """Return the engine's interpreter, with an issue raised for as long as that fails."""
    try:
        python = await environment.async_ensure_environment(hass, on_build)
    except environment.BuildError as error:
        LOGGER.error("Could not install the engine: %s", error)
        missing = isinstance(error, environment.MissingBundleError)
        async_raise_issue(hass, Issue.SOURCE_CHECKOUT if missing else Issue.INSTALL_FAILED, error)
        raise
    async_clear_issues(hass, Issue.INSTALL_FAILED, Issue.SOURCE_CHECKOUT)
    return python
