"""The errors that a command can answer with, the same over every interface."""

from typing import Any, ClassVar

type Json = dict[str, Any]


class CommandError(Exception):
    """A refused command. It has changed nothing."""

    code: ClassVar[int]
    http_status: ClassVar[int]
    prefix: ClassVar[str]

    def __init__(self, reason: str, details: Json | None = None) -> None:
        super().__init__(self.prefix + reason)
        self.details = details

    def document(self) -> Json:
        """Return the error as callers receive it."""
        error: Json = {"code": self.code, "message": str(self)}
        return error | {"details": self.details} if self.details else error


class UnknownCommandError(CommandError):
    """No command has this name."""

    code, http_status, prefix = -32601, 404, "tool not found: "


class MissingArgumentError(CommandError):
    """A required argument was left out."""

    code, http_status, prefix = -32602, 400, "missing required parameter: "

    def __init__(self, parameter: str) -> None:
        super().__init__(parameter, {"parameter": parameter})


class BadArgumentError(CommandError):
    """An argument has a value that cannot be used."""

    code, http_status, prefix = -32602, 400, "invalid parameter "

    def __init__(self, parameter: str, reason: str, **details: object) -> None:
        super().__init__(f"'{parameter}': {reason}", {"parameter": parameter, **details})


class ConflictError(CommandError):
    """The arguments are fine, but the present state does not allow the command."""

    code, http_status, prefix = -32000, 409, "operation conflict: "


class UnauthorizedError(CommandError):
    """The token is wrong or missing."""

    code, http_status, prefix = -32001, 401, "unauthorized: "


class ForbiddenError(CommandError):
    """The caller's role or origin is not allowed to do this."""

    code, http_status, prefix = -32003, 403, "forbidden: "


class ExecutionError(CommandError):
    """The engine failed. The log has the particulars."""

    code, http_status, prefix = -32603, 500, "execution error: "
