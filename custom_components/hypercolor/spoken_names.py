"""Finds things by the names that people say, and lists them in a reply."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from homeassistant.util import slugify

_ARTICLES = frozenset({"the", "my", "our"})
# The "s" is what is left of a possessive.
_FILLERS = _ARTICLES | {"in", "on", "s", "light", "lights", "lighting", "effect"}
_MOST_LISTED = 6


class CannotError(Exception):
    """A request was not carried out. The message is fit to be spoken."""


class UnknownNameError(CannotError):
    """Nothing of ours has this name, so the request may be meant for something else."""


@lru_cache(maxsize=8192)
def _slug(text: str) -> str:
    return slugify(text).replace("colour", "color")


def _words(text: str, without: frozenset[str]) -> list[str]:
    return [word for word in _slug(text).split("_") if word and word not in without]


def key_words(text: str) -> list[str]:
    """Return the words that tell a name from another."""
    return _words(text, _FILLERS)


def is_same(said: str, name: str) -> bool:
    """Compare without case, accents, spaces or articles."""
    return "".join(_words(said, _ARTICLES)) == "".join(_words(name, _ARTICLES))


def is_alike(said: str, name: str) -> bool:
    """Compare without words such as "light" either."""
    return "".join(key_words(said)) == "".join(key_words(name))


def is_part(said: str, name: str) -> bool:
    """Tell whether each word that was said begins a word of the name."""
    words, parts = key_words(name), key_words(said)
    return bool(parts) and all(any(word.startswith(part) for word in words) for part in parts)


def best_matches[T](
    said: str,
    items: Sequence[T],
    names_of: Callable[[T], Iterable[str]],
    comparisons: Iterable[Callable[[str, str], bool]] = (is_same, is_alike, is_part),
) -> list[T]:
    """Return what the strictest comparison that finds anything finds."""
    for matches in comparisons:
        if found := [each for each in items if any(matches(said, n) for n in names_of(each))]:
            return found
    return []


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """Return "a, b and c", cut short where it would be too long to listen to."""
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} more"]
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def ambiguous(names: Iterable[str]) -> CannotError:
    """It is no question, since a satellite would then wait for an answer that nothing handles."""
    choices = listed(sorted(names), "or")
    return CannotError(f"That could be {choices}. Ask again with the one that you mean.")
