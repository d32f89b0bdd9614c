"""Effects written as expressions. They are data: their text is parsed, and never executed."""
