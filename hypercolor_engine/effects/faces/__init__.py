"""Faces of HTML and CSS: the built-in ones, and what draws them without a browser."""
