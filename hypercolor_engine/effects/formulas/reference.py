"""The formula language in words, made from its tables."""

from collections.abc import Iterable, Iterator

from .inputs import CONSTANTS, INPUTS
from .operations import FUNCTIONS, signature


def names() -> str:
    """List the names that a formula can read."""
    entries = [(name, each.help) for name, each in INPUTS.items()]
    return "; ".join([*_grouped(entries), ", ".join(CONSTANTS)])


def functions(*, of_color: bool) -> str:
    """List the functions that give numbers, or those that give colours."""
    chosen = {name: f for name, f in FUNCTIONS.items() if (f.color == "makes") == of_color}
    plain = ", ".join(signature(name) for name, each in chosen.items() if not each.help)
    explained = [f"{signature(name)}: {each.help}" for name, each in chosen.items() if each.help]
    return "; ".join(filter(None, [plain, *explained]))


def _grouped(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    group = []
    for name, words in entries:
        group.append(name)
        if words:
            yield f"{', '.join(group)}: {words}"
            group = []
