"""One-time codes, with which a link signs a browser in without holding the token."""

import secrets
import time
from collections.abc import Callable

CODE_LIFE_S = 600
_MOST_CODES = 32


def sign_in_link(url: str, code: str) -> str:
    """Put the code in the fragment, which a browser never sends and so no log holds."""
    return f"{url}/#code={code}"


class SignInCodes:
    """The codes that are still good. A restart ends them all."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._ends: dict[str, float] = {}

    def issue(self) -> str:
        if len(self._ends) >= _MOST_CODES:
            del self._ends[next(iter(self._ends))]
        code = secrets.token_urlsafe(16)
        self._ends[code] = self._clock() + CODE_LIFE_S
        return code

    def redeem(self, code: object) -> bool:
        return isinstance(code, str) and self._clock() < self._ends.pop(code, 0)
