"""The state events of all subscribers, worked out once for each change."""

from ..commands.light_view import View, light_view
from ..engine import Engine
from ..model.errors import Json
from .wire import encode


class StateEvents:
    """Brings subscribers up to date. Those that knew the same view get the same text."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._view: View | None = None
        self._last: tuple[View, str | None] | None = None
        engine.watchers.add(self.forget)

    def forget(self) -> None:
        """Make the next event from a new view."""
        self._view = self._last = None

    def since(self, known: View) -> tuple[View, str | None]:
        """Return the present view, and the event that leads to it unless nothing differs."""
        view = self._view = self._view or light_view(self._engine)
        if self._last is None or self._last[0] is not known:
            changes = _changes(known, view) if known else view
            self._last = known, encode({"event": "state", "changes": changes}) if changes else None
        return view, self._last[1]


def _changes(before: View, after: View) -> View:
    return {
        section: changes
        for section, entries in after.items()
        if before[section] != entries and (changes := _difference(before[section], entries))
    }


def _difference(before: Json, after: Json) -> Json:
    changed = {
        key: entry
        for key, entry in after.items()
        if (old := before.get(key)) is not entry and old != entry
    }
    return changed | dict.fromkeys(before.keys() - after.keys())
