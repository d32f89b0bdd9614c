"""Fills the generated parts of the docs from the engine's own tables."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from hypercolor_engine.color.palettes import PALETTES
from hypercolor_engine.commands import COMMANDS
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.errors import Json
from hypercolor_engine.model.selectors import by_name

ROOT = Path(__file__).parents[2]
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headers, ["---"] * len(headers), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def _argument_rows(schema: Json) -> Iterator[list[str]]:
    for key, part in schema["properties"].items():
        takes = _code(part["enum"]) if "enum" in part else part["type"]
        if "minimum" in part:
            takes += f" from {part['minimum']}"
        if "maximum" in part:
            takes += f" to {part['maximum']}"
        if "default" in part:
            takes += f"; default `{json.dumps(part['default'])}`"
        yield [f"`{key}{'' if key in schema['required'] else '?'}`", takes, part["description"]]


def _commands() -> str:
    sections = []
    for name, command in sorted(COMMANDS.items()):
        access = f"Role: {command.role}. MCP: {command.mcp or 'no'}."
        text = f"## {name}\n\n{command.description}\n\n{access}\n"
        if rows := list(_argument_rows(command.input_schema)):
            text += "\n" + _table(["Argument", "Takes", "Meaning"], rows)
        sections.append(text)
    return "\n".join(sections)


def _effects() -> str:
    rows = [
        [f"`{each.id}`", each.description, _code(control.id for control in each.controls)]
        for each in sorted(built_in(), key=by_name)
    ]
    table = _table(["ID", "What you see", "Controls"], rows)
    return f"{table}\nThe palettes are {', '.join(PALETTES)}.\n"


_PARTS: dict[str, Callable[[], str]] = {"commands": _commands, "effects": _effects}


def generated_files() -> dict[Path, str]:
    """Return each file as it should be."""
    return {
        page: _GENERATED.sub(lambda part: part[1] + _PARTS[part[2]]() + part[3], page.read_text())
        for page in ROOT.glob("docs/*.md")
    }


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.write_text(content)
