"""The one way to look up an effect, scene, zone, layer or device from a caller's text."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Protocol

from .errors import BadArgumentError

_NAMES_IN_A_MESSAGE = 12


class Selectable(Protocol):
    """Anything with an ID and perhaps a name."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str | None: ...


def select[T: Selectable](pool: Iterable[T], query: str, parameter: str) -> T:
    """Find one item by its ID, else its whole name, else a part of its name."""
    items = list(pool)
    query = query.strip()
    matches = _first_stage_that_matches(items, query) if query else []
    if len(matches) == 1:
        return matches[0]

    candidates = sorted(matches or items, key=by_name)
    listed = ", ".join(item.name or item.id for item in candidates[:_NAMES_IN_A_MESSAGE])
    if len(candidates) > _NAMES_IN_A_MESSAGE:
        listed += f" and {len(candidates) - _NAMES_IN_A_MESSAGE} more"
    if matches:
        reason = f"{query!r} is ambiguous; give the whole name or the ID of one of: {listed}"
    else:
        reason = f"{query!r} not found; " + (
            f"choose from: {listed}" if items else "there are none"
        )
    raise BadArgumentError(
        parameter,
        reason,
        kind="ambiguous" if matches else "no_match",
        query=query,
        candidates=[reference(item) for item in candidates],
    )


class Index[T: Selectable]:
    """Selects as `select` does, without a search when given an ID or a whole name."""

    def __init__(self, by_id: Mapping[str, T]) -> None:
        self.by_id = by_id

    @cached_property
    def _by_name(self) -> dict[str, list[T]]:
        named = defaultdict(list)
        for item in self.by_id.values():
            named[(item.name or "").casefold()].append(item)
        return named

    def select(self, query: str, parameter: str) -> T:
        if item := self.by_id.get(query.strip()):
            return item
        namesakes = self._by_name.get(query.strip().casefold())
        return select(namesakes or self.by_id.values(), query, parameter)


def by_name(item: Selectable) -> tuple[str, str, str]:
    """Return the key by which items are listed."""
    name = item.name or ""
    return name.lower(), name, item.id


def reference(item: Selectable) -> dict[str, str]:
    """Return the short form by which a reply names an item."""
    return {"id": item.id} if item.name is None else {"id": item.id, "name": item.name}


def _first_stage_that_matches[T: Selectable](items: list[T], query: str) -> list[T]:
    folded = query.casefold()
    return (
        [item for item in items if item.id == query]
        or [item for item in items if item.name and item.name.casefold() == folded]
        or [item for item in items if item.name and folded in item.name.casefold()]
    )
