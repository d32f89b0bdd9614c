"""How one state differs from another, so that a slider need not rewrite a large store."""

from typing import Any

import msgspec
from msgspec import Raw

from ..model.state import State


class _Changes(msgspec.Struct):
    """Fields that are replaced whole, entries that are new in a field, and its keys if changed."""

    base: str
    fields: dict[str, Raw]
    entries: dict[str, dict[str, Raw]]
    keys: dict[str, list[str]] = {}


class Encodings:
    """Encodes entries one by one, because no frame is drawn during one call of the encoder.

    One that was encoded as a change is not encoded again if the whole state is saved after all.
    """

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Raw]] = {}

    def of(self, entry: object) -> Raw:
        if id(entry) not in self._known:
            self._known[id(entry)] = entry, Raw(msgspec.json.encode(entry))
        return self._known[id(entry)][1]


def changes_since(base: State, base_name: str, state: State, encodings: Encodings) -> bytes:
    """Return what turns the stored `base` into `state`."""
    fields: dict[str, Any] = {}
    entries: dict[str, Any] = {}
    keys: dict[str, list[str]] = {}
    for name in State.__struct_fields__:
        old, new = getattr(base, name), getattr(state, name)
        if old is new:
            continue
        if isinstance(new, dict):
            entries[name] = {k: encodings.of(v) for k, v in new.items() if v is not old.get(k)}
            keys |= {} if list(old) == list(new) else {name: list(new)}
        else:
            fields[name] = new
    return msgspec.json.encode(_Changes(base_name, fields, entries, keys))


def with_changes(stored: Raw, base_name: str, content: bytes) -> State | None:
    """Return the stored state with the changes made, or None if they belong to another."""
    changes = msgspec.json.decode(content, type=_Changes)
    if changes.base != base_name:
        return None
    fields: dict[str, Any] = msgspec.json.decode(stored, type=dict[str, Raw]) | changes.fields
    for name, entries in changes.entries.items():
        known = msgspec.json.decode(fields.get(name, b"{}"), type=dict[str, Raw]) | entries
        fields[name] = {key: known[key] for key in changes.keys.get(name, known) if key in known}
    return msgspec.json.decode(msgspec.json.encode(fields), type=State)
