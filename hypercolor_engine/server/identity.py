"""Who an engine is, and its proof of that to a client that has not yet sent the token."""

import hmac
import socket
from dataclasses import dataclass, field

from .. import __version__
from ..model.errors import Json

# Raised with each change that an existing client cannot follow.
API_VERSION = 3


@dataclass(frozen=True)
class Identity:
    """An engine's lasting ID, and its token."""

    id: str
    token: str = field(repr=False)

    def document(self) -> Json:
        """Return what anyone on the network may know."""
        name = socket.gethostname().partition(".")[0]
        return {"id": self.id, "name": name, "version": __version__, "api": API_VERSION}

    def answer(self, challenge: str, host: str, port: int) -> Json:
        """Sign a challenge with the address that it came in on, which gives a go-between away."""
        message = f"hypercolor {self.id} {host} {port} {challenge}"
        proof = hmac.new(self.token.encode(), message.encode(), "sha256").hexdigest()
        return self.document() | {"host": host, "port": port, "proof": proof}
