"""Reads other programs' files and our own export, one format to a module. Nothing is fetched."""
