"""Serves MCP on stdio by passing each request on to a running engine."""

from collections.abc import Awaitable, Callable
from typing import Any

import click
import httpx2
import mcp_types as types
from mcp import Client as McpClient
from mcp.client.streamable_http import streamable_http_client
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from .client import Client

_TIMEOUT_S = 30


async def bridge(engine: Client, path: str) -> None:
    """Serve until stdin closes."""
    async with httpx2.AsyncClient(trust_env=False, timeout=_TIMEOUT_S) as http:

        async def ask[T](question: Callable[[McpClient], Awaitable[T]]) -> T:
            # A connection for each request, so that the engine may restart on another port.
            http.headers.update(engine.headers)
            transport = streamable_http_client(_address(engine.url, path), http_client=http)
            try:
                async with McpClient(transport, mode="legacy", validate_tool_results=False) as mcp:
                    return await question(mcp)
            except ExceptionGroup as group:
                error = _first(group)
                if isinstance(error, MCPError):
                    raise error from None
                message = f"no engine answers at {engine.url}: {error}"
                raise MCPError(types.INTERNAL_ERROR, message) from None

        def relay(question: Callable[[McpClient, Any], Awaitable[Any]]) -> Any:
            async def handle(_context: ServerRequestContext[Any], params: object) -> Any:
                return await ask(lambda mcp: question(mcp, params))

            return handle

        try:
            info, instructions = await ask(_identity)
        except MCPError as error:
            raise click.ClickException(
                f"{error.message}. Check that it runs, and the token."
            ) from None
        server: Server[Any] = Server(
            info.name,
            version=info.version,
            title=info.title,
            instructions=instructions,
            on_list_tools=relay(lambda mcp, _: mcp.list_tools()),
            on_call_tool=relay(lambda mcp, given: mcp.call_tool(given.name, given.arguments)),
            on_list_resources=relay(lambda mcp, _: mcp.list_resources()),
            on_list_resource_templates=relay(lambda mcp, _: mcp.list_resource_templates()),
            on_read_resource=relay(lambda mcp, given: mcp.read_resource(given.uri)),
            on_list_prompts=relay(lambda mcp, _: mcp.list_prompts()),
            on_get_prompt=relay(lambda mcp, given: mcp.get_prompt(given.name, given.arguments)),
        )
        async with stdio_server() as (read, write):
            await server.run(read, write, server.create_initialization_options())


def _address(base: str, path: str) -> str:
    """Keep the base's query, by which Home Assistant tells its engines apart."""
    base, _, query = base.partition("?")
    url = httpx2.URL(base.rstrip("/") + path)
    return str(url.copy_merge_params(query))


async def _identity(mcp: McpClient) -> tuple[types.Implementation, str | None]:
    assert mcp.server_info
    return mcp.server_info, mcp.instructions


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
