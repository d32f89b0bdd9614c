"""One import from end to end. Reading and planning run off the event loop."""

import asyncio
import re
from pathlib import PureWindowsPath

from msgspec.structs import replace

from ...engine import Engine
from ...imports.bundle import Bundle, Hints, UnreadableError
from ...imports.own import OWN
from ...imports.reading import read
from ...model.errors import BadArgumentError, Json
from ...model.schema import tidy_name
from ...model.state import State
from .checks import check_own
from .merging import Merger
from .report import Report
from .shapes import Binder
from .targets import targets_of
from .wiring import Wirings, ask_wirings

_UNREAD_LETTER = "\N{REPLACEMENT CHARACTER}"


async def run(engine: Engine, filename: str, content: bytes, parameter: str, choices: Json) -> Json:
    """Return the report, after making the changes if `apply` is among the choices."""
    file = PureWindowsPath(filename)
    told = {key: choices[key] for key in Hints._fields if key in choices}
    hints = Hints(tidy_name(re.sub("_+", " ", file.stem)) or "Imported", **told)
    try:
        bundle = await asyncio.to_thread(read, content, hints)
        if bundle.format == OWN:
            await asyncio.to_thread(check_own, bundle.state)
        wirings = await ask_wirings(targets_of(bundle, engine.state, choices))
        if not choices["apply"]:
            _, report = await asyncio.to_thread(
                _plan, engine, engine.state, bundle, wirings, choices
            )
        else:
            async with engine.edit(set_up=True) as draft:
                state, report = await asyncio.to_thread(
                    _plan, engine, draft.state, bundle, wirings, choices
                )
                for item in report.having("problem"):
                    raise BadArgumentError("shapes", f"{item['name']!r}: {item['detail']}")
                draft.state = state
    except UnreadableError as error:
        reason = f"{tidy_name(file.name) or 'the file'} cannot be imported: {error}"
        raise BadArgumentError(parameter, reason[:1000]) from None
    return {
        "format": bundle.format,
        "label": bundle.label,
        "applied": choices["apply"],
        "can_apply": bool(report.having("add", "replace")) and not report.having("problem"),
        "summary": report.summary(is_done=choices["apply"]),
        "items": report.items,
        "notes": report.notes,
        "options": report.options,
    }


def _plan(
    engine: Engine, before: State, bundle: Bundle, wirings: Wirings, choices: Json
) -> tuple[State, Report]:
    report = Report(notes=[*bundle.notes], options={**bundle.hints})
    state = Binder(bundle, before, wirings, choices, report).bound()
    state = Merger(bundle, state, engine.catalog, choices, report).merged()
    for kind, name, reason in bundle.omissions:
        report.add(kind, name, "skip", reason)
    if report.having("keep") or choices.get("overwrite"):
        report.options["overwrite"] = choices.get("overwrite", False)
    if any(_UNREAD_LETTER in item["name"] for item in report.items):
        report.notes.append("Some letters in names could not be read. Save the file as UTF-8.")
    if not report.having("add", "replace"):
        return before, report
    return replace(state, revision=before.revision + 1), report
