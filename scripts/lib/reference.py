"""Fills the generated parts of the docs and of the integration from the engine's own tables."""

import re
from collections.abc import Callable
from pathlib import Path

from hypercolor_engine.color.palettes import PALETTES
from hypercolor_engine.commands import COMMANDS
from hypercolor_engine.effects.definition import CATEGORIES
from hypercolor_engine.effects.registry import built_in
from hypercolor_engine.model.selectors import by_name
from scripts.lib import actions, device_reference
from scripts.lib.markdown import argument_table, code, table

ROOT = Path(__file__).parents[2]
_GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _commands() -> str:
    sections = []
    for name, command in sorted(COMMANDS.items()):
        access = f"Role: {command.role}. MCP: {command.mcp or 'no'}."
        text = f"## {name}\n\n{command.description}\n\n{access}\n"
        if arguments := argument_table("Argument", command.input_schema):
            text += "\n" + arguments
        sections.append(text)
    return "\n".join(sections)


def _effects() -> str:
    sections = []
    for category in CATEGORIES:
        rows = [
            [
                f"`{each.id}`",
                each.description,
                code(control.id for control in each.controls),
                ", ".join(getattr(each, "presets", ())),
            ]
            for each in sorted(built_in(), key=by_name)
            if each.category == category
        ]
        picture = f"![{category} effects](images/effects-{category}.jpg)\n\n"
        listing = table(["ID", "What you see", "Controls", "Presets"], rows)
        sections.append(f"## {category.title()}\n\n{picture * (category != 'display')}{listing}")
    return "\n".join([*sections, f"The palettes are {', '.join(PALETTES)}.\n"])


_PARTS: dict[str, Callable[[], str]] = {
    "actions": actions.listing,
    "commands": _commands,
    "effects": _effects,
    "drivers": device_reference.drivers,
    "driver_notes": device_reference.driver_notes,
    "tuning": device_reference.tuning,
    "models": device_reference.models,
}


def generated_files() -> dict[Path, str]:
    """Return each file as it should be."""
    pages = {
        page: _GENERATED.sub(lambda part: part[1] + _PARTS[part[2]]() + part[3], page.read_text())
        for page in ROOT.glob("docs/*.md")
    }
    rules = {ROOT / "udev" / "70-hypercolor.rules": device_reference.udev_rules()}
    return pages | rules | actions.files()


if __name__ == "__main__":
    for path, content in generated_files().items():
        path.write_text(content)
