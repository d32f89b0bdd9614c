"""Hypercolor: one engine that paints every light in a home from one picture."""

__version__ = "0.3.0"
