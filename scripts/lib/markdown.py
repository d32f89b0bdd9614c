"""Markdown tables."""

import json
from collections.abc import Iterable, Iterator, Sequence

from hypercolor_engine.model.errors import Json


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Lay out rows of cells."""
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join(f"| {' | '.join(c.replace('|', r'\|') for c in cells)} |\n" for cells in lines)


def code(words: Iterable[str]) -> str:
    """List words as code."""
    return ", ".join(f"`{word}`" for word in words)


def argument_table(heading: str, schema: Json) -> str:
    """Describe the keys of an object's JSON Schema, and of those inside it."""
    rows = list(_argument_rows(schema, ""))
    return table([heading, "Takes", "Meaning"], rows) if rows else ""


def _argument_rows(schema: Json, within: str) -> Iterator[list[str]]:
    for key, part in schema.get("properties", {}).items():
        kinds = part["type"] if isinstance(part["type"], list) else [part["type"]]
        takes = code(part["enum"]) if "enum" in part else " or ".join(kinds)
        if "minimum" in part:
            takes += f" from {part['minimum']:g}"
        if "maximum" in part:
            takes += f" to {part['maximum']:.10g}"
        if "default" in part:
            takes += f"; default `{json.dumps(part['default'])}`"
        name = within + key
        yield [f"`{name}{'' if key in schema['required'] else '?'}`", takes, part["description"]]
        yield from _argument_rows(part, f"{name}.")
        yield from _argument_rows(part.get("items", {}), f"{name}[].")
