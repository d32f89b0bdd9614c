"""The command table, the resources and the prompts, served over MCP."""

import asyncio
from contextlib import AsyncExitStack
from typing import Any

import mcp_types as types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.shared.exceptions import MCPError
from starlette.requests import Request
from starlette.types import ASGIApp

from .. import __version__
from ..commands import COMMANDS, Command, execute
from ..commands.resources import RESOURCES
from ..engine import Engine
from ..model.errors import CommandError, ForbiddenError, Json, UnknownCommandError
from ..model.scenes import without
from .prompts import PROMPTS
from .wire import MAX_REQUEST_BYTES, encode

INSTRUCTIONS = (
    "Hypercolor paints every light in a home from one picture. Call get_status before changing "
    "anything, and list_effects before picking an effect. Tune a running effect with "
    "adjust_controls. Where a reply lists hidden_devices, say that the change is not seen there."
)
_ON_THE_CORE_LISTING = (
    " These tools treat all lights as one. To light one device or zone, save a look or see a "
    "preview, the user must connect you to /mcp/full (on stdio, with --full)."
)
_ON_THE_FULL_LISTING = (
    " set_light gives one device or zone its own colour or effect, and with `controls` alone it "
    "tunes what any light shows without restarting it, even in a saved scene. get_lights tells "
    "what each shows, and get_layout where it is (its `zones` are devices). "
    "step_control is for 'slower' or 'more intense'. "
    "Check your work with get_preview. save_scene keeps what is showing, whereas create_scene "
    "starts empty, and turn_on_scene brings it back. show_alert is for a passing signal. If no "
    "effect fits, write one with create_effect. When a name is ambiguous, pick from the error's "
    "candidates or ask. Only a person can choose an audio source, allow flashing or accept a "
    "driver's risk."
)
# A driver's risk is to the user's hardware, so it is not an agent's to accept.
_CONSENT = "accept_risk"
_JSON = "application/json"
_RESOURCE_NOT_FOUND = -32002
# From this revision on, an unknown resource is an invalid parameter.
_MODERN_REVISION = "2026-07-28"

type Context = ServerRequestContext[Any]


async def start_endpoint(engine: Engine, lifetime: AsyncExitStack, *, full: bool) -> ASGIApp:
    """Start a Streamable HTTP endpoint. It keeps no sessions, so a restart breaks no client."""
    manager = StreamableHTTPSessionManager(
        _Handlers(engine, full=full).server(),
        json_response=True,
        stateless=True,
        max_request_body_size=MAX_REQUEST_BYTES,
    )
    started = asyncio.Event()

    async def run() -> None:
        async with manager.run():
            started.set()
            await asyncio.Event().wait()

    lifetime.callback(asyncio.create_task(run()).cancel)
    await started.wait()
    return manager.handle_request


class _Handlers:
    def __init__(self, engine: Engine, *, full: bool) -> None:
        self._engine = engine
        listings = ("core", "full") if full else ("core",)
        self._instructions = INSTRUCTIONS + (_ON_THE_FULL_LISTING if full else _ON_THE_CORE_LISTING)
        self._tools = {name: each for name, each in COMMANDS.items() if each.mcp in listings}

    def server(self) -> Server[Any]:
        return Server(
            "hypercolor",
            version=__version__,
            title="Hypercolor",
            instructions=self._instructions,
            get_tool_input_schema=self._input_schema,
            on_list_tools=self._list_tools,
            on_call_tool=self._call_tool,
            on_list_resources=_list_resources,
            on_list_resource_templates=_list_resource_templates,
            on_read_resource=self._read_resource,
            on_list_prompts=_list_prompts,
            on_get_prompt=_get_prompt,
        )

    def _input_schema(self, name: str) -> Json | None:
        return self._tools[name].input_schema if name in self._tools else None

    async def _list_tools(self, context: Context, _params: object) -> types.ListToolsResult:
        compatible = _request(context).query_params.get("schemas") == "compat"
        return types.ListToolsResult(
            tools=[_tool(each, compatible=compatible) for each in self._tools.values()]
        )

    async def _call_tool(
        self, context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        try:
            if params.name not in self._tools:
                raise UnknownCommandError(params.name)
            arguments = params.arguments or {}
            if (
                arguments.get(_CONSENT)
                and _CONSENT in self._tools[params.name].input_schema["properties"]
            ):
                raise ForbiddenError(
                    "only a person can accept a driver's risk; tell the user what it is, and that "
                    "they can add the device in Home Assistant or with the command line"
                )
            role = _request(context).scope["role"]
            # A client that gives up must not stop a command half way.
            reply = await asyncio.shield(execute(self._engine, params.name, arguments, role))
        except CommandError as error:
            return _result(error.document(), is_error=True)
        if reply.get("mime_type", "").startswith("image/"):
            image = types.ImageContent(data=reply.pop("data"), mime_type=reply["mime_type"])
            return _result(reply, image)
        return _result(reply)

    async def _read_resource(
        self, context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        for resource in RESOURCES.values():
            if resource.uri == params.uri:
                text = encode(await resource.read(self._engine))
                content = types.TextResourceContents(uri=resource.uri, mime_type=_JSON, text=text)
                return types.ReadResourceResult(contents=[content])
        is_modern = context.protocol_version >= _MODERN_REVISION
        code = types.INVALID_PARAMS if is_modern else _RESOURCE_NOT_FOUND
        raise MCPError(code, f"resource not found: {params.uri}", {"uri": params.uri})


def _request(context: Context) -> Request:
    assert isinstance(context.request, Request)
    return context.request


def _result(
    document: Json, *more: types.ContentBlock, is_error: bool = False
) -> types.CallToolResult:
    return types.CallToolResult(
        content=[types.TextContent(text=encode(document)), *more],
        structured_content=document,
        is_error=is_error,
    )


def _tool(command: Command, *, compatible: bool) -> types.Tool:
    properties = without(command.input_schema["properties"], _CONSENT)
    schema = command.input_schema | {"properties": properties}
    return types.Tool(
        name=command.name,
        title=command.title,
        description=command.description,
        input_schema=_opened(schema) if compatible else schema,
        output_schema={"type": "object"},
        annotations=types.ToolAnnotations(
            title=command.title,
            read_only_hint=command.read_only,
            destructive_hint=command.destructive,
            idempotent_hint=command.idempotent,
            open_world_hint=False,
        ),
    )


def _opened(schema: Json) -> Json:
    """Return a schema without `additionalProperties`, which some clients refuse."""
    return {
        key: _opened(value) if isinstance(value, dict) else value
        for key, value in schema.items()
        if key != "additionalProperties"
    }


def _described(name: str) -> Json:
    resource = RESOURCES[name]
    return {
        "uri": resource.uri,
        "name": name,
        "description": resource.description,
        "mime_type": _JSON,
        "annotations": types.Annotations(priority=resource.priority),
    }


async def _list_resources(_context: Context, _params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[types.Resource(**_described(n)) for n in RESOURCES])


async def _list_resource_templates(
    _context: Context, _params: object
) -> types.ListResourceTemplatesResult:
    return types.ListResourceTemplatesResult(resource_templates=[])


async def _list_prompts(_context: Context, _params: object) -> types.ListPromptsResult:
    prompts = [
        types.Prompt(
            name=name,
            title=prompt.title,
            description=prompt.description,
            arguments=[types.PromptArgument(**each._asdict()) for each in prompt.arguments],
        )
        for name, prompt in PROMPTS.items()
    ]
    return types.ListPromptsResult(prompts=prompts)


async def _get_prompt(
    _context: Context, params: types.GetPromptRequestParams
) -> types.GetPromptResult:
    if (prompt := PROMPTS.get(params.name)) is None:
        raise MCPError(types.INVALID_PARAMS, f"prompt not found: {params.name}")
    given = params.arguments or {}
    for argument in prompt.arguments:
        if argument.required and not given.get(argument.name):
            raise MCPError(types.INVALID_PARAMS, f"missing required argument: {argument.name}")
    try:
        request, instructions = prompt.write(given)
    except ValueError as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from None
    links = (types.ResourceLink(**_described(name)) for name in prompt.resources)
    return types.GetPromptResult(
        description=prompt.description,
        messages=[
            types.PromptMessage(role="user", content=types.TextContent(text=request)),
            *(types.PromptMessage(role="assistant", content=link) for link in links),
            types.PromptMessage(role="user", content=types.TextContent(text=instructions)),
        ],
    )
