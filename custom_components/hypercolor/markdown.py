"""Keeps outside text from being read as the Markdown that dialogs and repairs are written in."""

import re
import string

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")


def plain(text: object) -> str:
    """Return Markdown that shows this text as it is, on one line."""
    return _PUNCTUATION.sub(r"\\\g<0>", " ".join(str(text).split()))


def sentence(text: str) -> str:
    """Return one of the engine's phrases as a sentence of plain text."""
    return plain(f"{text[:1].upper()}{text[1:].rstrip('.')}.")


def paragraphs(*texts: str | None) -> str:
    """Return the phrases that are there, each as a paragraph."""
    return "\n\n".join(sentence(text) for text in texts if text)
