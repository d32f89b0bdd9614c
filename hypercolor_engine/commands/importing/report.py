"""What an import does, item by item, in words for the user."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from ...imports.bundle import counted
from ...model.errors import Json

type Action = Literal["add", "replace", "same", "keep", "skip", "problem"]

KEPT = "Yours differs from the file's, and is kept."
_SUMMARY: dict[Action, tuple[str, str]] = {
    "add": ("Adds {}.", "Added {}."),
    "replace": ("Replaces {}.", "Replaced {}."),
    "same": ("Already here: {}.",) * 2,
    "keep": ("Keeps your own version of {}.", "Kept your own version of {}."),
    "skip": ("Leaves out {}.", "Left out {}."),
    "problem": ("Needs a choice for {}.",) * 2,
}


@dataclass
class Report:
    """Each item has a kind, a name, an action and a detail. A shape has more."""

    items: list[Json] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The arguments that would make a difference, with the values that they have.
    options: Json = field(default_factory=dict)

    def add(self, kind: str, name: str, action: Action, detail: str = "", **more: object) -> None:
        self.items.append({"kind": kind, "name": name, "action": action, "detail": detail, **more})

    def having(self, *actions: Action) -> list[Json]:
        return [item for item in self.items if item["action"] in actions]

    def summary(self, *, is_done: bool) -> str:
        sentences = [] if self.having("add", "replace", "problem") else ["Nothing changes."]
        for action, forms in _SUMMARY.items():
            if kinds := Counter(item["kind"] for item in self.having(action)):
                *others, last = (counted(count, kind) for kind, count in kinds.items())
                listed = f"{', '.join(others)} and {last}" if others else last
                sentences.append(forms[is_done].format(listed))
        return " ".join(sentences)
