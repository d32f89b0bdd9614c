"""Declares commands, and runs them: look up, check the role, validate, handle."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import getdoc
from typing import Literal, get_args

import voluptuous as vol

from ..engine import Engine
from ..model import schema
from ..model.errors import CommandError, ExecutionError, ForbiddenError, Json, UnknownCommandError

Role = Literal["read", "control", "admin"]
ROLES: tuple[Role, ...] = get_args(Role)

type Handler = Callable[..., Awaitable[Json]]
type Listed = Literal["core", "full"] | None

_LOGGER = logging.getLogger(__name__)


@dataclass(frozen=True)
class Command:
    """One thing that the engine can be asked. `mcp` is the smallest MCP listing that has it."""

    name: str
    title: str
    description: str
    arguments: vol.Schema
    handler: Handler
    role: Role
    mcp: Listed
    read_only: bool
    destructive: bool
    idempotent: bool
    # Arguments that a caller who may only read must leave out.
    control_only: tuple[str, ...] = ()

    @cached_property
    def input_schema(self) -> Json:
        return schema.json_schema(self.arguments)


COMMANDS: dict[str, Command] = {}


def command(
    title: str,
    arguments: schema.Fields | None = None,
    *,
    role: Role = "admin",
    mcp: Listed = "full",
    read_only: bool = False,
    destructive: bool = False,
    idempotent: bool = True,
    control_only: tuple[str, ...] = (),
) -> Callable[[Handler], Handler]:
    """Add a handler to the table under its own name. Callers read its docstring."""

    def declare(handler: Handler) -> Handler:
        COMMANDS[handler.__name__] = Command(
            name=handler.__name__,
            title=title,
            description=" ".join((getdoc(handler) or "").split()),
            arguments=vol.Schema(dict(arguments or {})),
            handler=handler,
            role=role,
            mcp=mcp,
            read_only=read_only or role == "read",
            destructive=destructive,
            idempotent=idempotent,
            control_only=control_only,
        )
        return handler

    return declare


async def execute(engine: Engine, name: str, arguments: object, role: Role) -> Json:
    """Return a command's reply, or raise the CommandError to answer with."""
    if (found := COMMANDS.get(name)) is None:
        raise UnknownCommandError(name)
    if ROLES.index(role) < ROLES.index(found.role):
        raise ForbiddenError(f"{name} needs the role {found.role}, and the caller has {role}")
    schema.check_nesting(arguments)
    try:
        given = schema.validate(found.arguments, arguments)
        if role == "read" and (barred := [key for key in found.control_only if given.get(key)]):
            raise ForbiddenError(f"{name} needs the role control for `{barred[0]}`")
        return await found.handler(engine, **given)
    except CommandError:
        raise
    except Exception:
        _LOGGER.exception("The command %s failed", name)
        raise ExecutionError(f"{name} failed; the engine's log has the cause") from None


@command("List commands", role="read", mcp=None)
async def list_commands(_engine: Engine) -> Json:
    """List every command, with its arguments as JSON Schema and the role that it needs."""
    hints = ("read_only", "destructive", "idempotent")
    keys = ("name", "title", "description", "role", *hints, "mcp", "input_schema")
    return {"commands": [{key: getattr(each, key) for key in keys} for each in COMMANDS.values()]}
